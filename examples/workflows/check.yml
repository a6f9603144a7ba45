name: hooks
on: [push, pull_request]
permissions:
  contents: read
concurrency: hooks-${{ github.ref }}
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # This goes by the lockfile. `rhachet-hooks init` writes only the steps that your project needs.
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
