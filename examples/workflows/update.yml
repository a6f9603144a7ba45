# Keeps one pull request open for as long as a role that `rhachet-hooks add` copied has a newer version.
# Turn on "Allow GitHub Actions to create and approve pull requests" under Settings, Actions, General.
name: hooks update
on:
  schedule:
    - cron: "43 5 * * *"
  workflow_dispatch:
permissions:
  contents: write
  pull-requests: write
concurrency: hooks-update-${{ github.ref }}
jobs:
  update:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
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
      # If a role's source is private, add a step here that logs git in to it.
      - uses: ehmpathy/rhachet-hooks-action@v1
        with:
          mode: update
