# Keeps one pull request open for as long as the hooks on main have drifted.
# Turn on "Allow GitHub Actions to create and approve pull requests" under Settings, Actions, General.
name: hooks autofix
on:
  push:
    branches: [main]
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:
permissions:
  contents: write
  pull-requests: write
concurrency: hooks-autofix-${{ github.ref }}
jobs:
  fix:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: npm ci --ignore-scripts
      - uses: ehmpathy/rhachet-hooks-action@v1
        with:
          mode: fix
