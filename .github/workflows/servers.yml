# The bundle against a real Gitea, a real Renovate and each package manager.
name: servers
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
concurrency: servers
jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
      - run: npm ci --ignore-scripts
      # the tests run in a network namespace of their own, which Ubuntu keeps from ordinary users
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm run test:servers
