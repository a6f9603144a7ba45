name: ci
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true
defaults:
  run:
    shell: bash
jobs:
  test:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest]
        node: [20, 24]
        # nothing has run on macOS yet, so a first failure there may be the test's
        include:
          - os: macos-latest
            node: 24
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      - run: bash .ci/run
      - uses: ./

  # This job has not run on windows-latest yet. `npm test` needs a POSIX system.
  windows:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci --ignore-scripts
      - run: npm run test:windows
      - uses: ./

  # the tests that `npm test` skips where an outside program is absent
  programs:
    runs-on: ubuntu-latest
    defaults:
      run:
        # a login shell, which activates micromamba's environment
        shell: bash -leo pipefail {0}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-name: programs
          create-args: --channel conda-forge act actionlint beads lefthook powershell pre-commit
      - run: npm ci --ignore-scripts
      - name: Run them, and fail if one is skipped
        run: |
          export HOOK_TOOLS_DIR="$CONDA_PREFIX/bin" REAL_BD="$CONDA_PREFIX/bin/bd" REAL_PWSH="$CONDA_PREFIX/bin/pwsh"
          mapfile -t files < <(grep -rlE 'HOOK_TOOLS_DIR|REAL_(BD|PWSH)' --include '*.test.ts' __tests__)
          npm test -- --json --outputFile "$RUNNER_TEMP/jest.json" --runTestsByPath "${files[@]}"
          jq --exit-status '.numPendingTests == 0' "$RUNNER_TEMP/jest.json"
      # act runs in a network namespace of its own, which Ubuntu keeps from ordinary users
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm run test:workflows
