# Adds the hook changes to Dependabot's and Renovate's pull requests, and checks everyone else's.
# In Renovate's config, add: "gitIgnoredAuthors": ["autofix@rhachet-hooks.invalid"]
name: hooks on updates
on: pull_request
# This also raises the read-only token that Dependabot's runs get.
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
      # This goes by the lockfile. `rhachet-hooks init --autofix` writes only the steps that your project needs.
      - name: Install the role packages
        run: |
          if [ -f pnpm-lock.yaml ]; then corepack pnpm install --frozen-lockfile --ignore-scripts
          elif [ -f bun.lock ] || [ -f bun.lockb ]; then npx --yes bun install --frozen-lockfile --ignore-scripts
          elif grep -qs ^__metadata yarn.lock; then corepack yarn install --immutable --mode=skip-build
          elif [ -f yarn.lock ]; then corepack yarn install --frozen-lockfile --ignore-scripts
          elif [ -f package-lock.json ] || [ -f npm-shrinkwrap.json ]; then npm ci --ignore-scripts
          elif [ -f package.json ]; then npm install --ignore-scripts
          fi
      - uses: ehmpathy/rhachet-hooks-action@v1
        with:
          mode: ${{ contains(fromJSON('["dependabot[bot]", "renovate[bot]"]'), github.event.pull_request.user.login) && 'fix' || 'check' }}
          comment: true
