# Adds the hook changes to Dependabot's and Renovate's pull requests, and checks everyone else's.
# In Renovate's config, add: "gitIgnoredAuthors": ["autofix@rhachet-hooks.invalid"]
name: hooks on updates
on: pull_request
# also raises the read-only token that Dependabot's runs get
permissions:
  contents: write
  pull-requests: write
concurrency: hooks-updates-${{ github.event.pull_request.number }}
jobs:
  fix:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          persist-credentials: false
      - run: npm ci --ignore-scripts
      - uses: ehmpathy/rhachet-hooks-action@v1
        with:
          mode: ${{ contains(fromJSON('["dependabot[bot]", "renovate[bot]"]'), github.event.pull_request.user.login) && 'fix' || 'check' }}
          comment: true
