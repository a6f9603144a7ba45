name: clients
on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:
permissions:
  contents: read
concurrency: clients
jobs:
  agents:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        agent:
          [claudecode, opencode, codex, gemini, copilot, qwen, droid, cline, pi, codebuddy, kilo, opencode2]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci --ignore-scripts
      # each agent runs in a network namespace of its own, which Ubuntu keeps from ordinary users
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: sudo apt-get install --yes tmux
      - run: npm run test:clients
        env:
          AGENTS: ${{ matrix.agent }}
