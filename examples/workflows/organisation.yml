# Looks after every repository that a GitHub App is installed on, and ends in one table of them.
# The App needs write access to contents and pull requests. The set-up is in docs/organisations.md of the Action.
name: hooks across the organisation
on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:
# Everything is done with the App's token.
permissions: {}
concurrency: hooks-organisation
defaults:
  run:
    shell: bash
env:
  MODE: fix # or check, which changes nothing
  ACTION_REF: v1
  OWNER: ${{ github.repository_owner }}
jobs:
  find:
    runs-on: ubuntu-latest
    outputs:
      groups: ${{ steps.find.outputs.groups }}
    steps:
      - uses: actions/create-github-app-token@v3.1.1
        id: app
        with:
          client-id: ${{ vars.HOOKS_APP_CLIENT_ID }}
          private-key: ${{ secrets.HOOKS_APP_KEY }}
          owner: ${{ env.OWNER }}
          permission-metadata: read
      # A run may have 256 jobs of a matrix. Up to there each repository gets its own, and beyond they share.
      - name: Find the repositories
        id: find
        env:
          GH_TOKEN: ${{ steps.app.outputs.token }}
        run: |
          gh api --paginate 'installation/repositories?per_page=100' | jq --slurp --raw-output '
            [.[].repositories[] | select(.archived or .disabled | not) | .name] | unique
            | if length == 0 then error("the App is installed on no repository") else . end
            | to_entries | group_by(.key % 256) | map(map(.value) | join(",")) | "groups=\(tojson)"
          ' >> "$GITHUB_OUTPUT"

  check:
    needs: find
    runs-on: ubuntu-latest
    # The App's token lasts an hour.
    timeout-minutes: 60
    strategy:
      fail-fast: false
      max-parallel: 4
      matrix:
        names: ${{ fromJSON(needs.find.outputs.groups) }}
    steps:
      # Each job gets a token for its own repositories only.
      - uses: actions/create-github-app-token@v3.1.1
        id: app
        with:
          client-id: ${{ vars.HOOKS_APP_CLIENT_ID }}
          private-key: ${{ secrets.HOOKS_APP_KEY }}
          owner: ${{ env.OWNER }}
          repositories: ${{ matrix.names }}
          # A repository's role code runs beside this token.
          permission-contents: ${{ env.MODE == 'fix' && 'write' || 'read' }}
          permission-pull-requests: ${{ env.MODE == 'fix' && 'write' || 'read' }}
      # A `uses:` step cannot be repeated for each repository, so the Action is checked out and run with Node.
      - uses: actions/checkout@v7
        with:
          repository: ehmpathy/rhachet-hooks-action
          ref: ${{ env.ACTION_REF }}
          path: action
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      # Corepack gives each repository the version of pnpm or Yarn that its package.json asks for.
      - run: corepack enable && npm install --global bun
      - name: Check each repository
        env:
          NAMES: ${{ matrix.names }}
          APP_TOKEN: ${{ steps.app.outputs.token }}
          # A repository's .npmrc may name this to log in to a private registry.
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          # The package managers must not see the token.
          token=$APP_TOKEN
          unset APP_TOKEN

          clone() {
            # shellcheck disable=SC2016 # git's shell expands it
            TOKEN=$token git -c 'credential.helper=!f() { echo username=x-access-token; echo "password=$TOKEN"; }; f' \
              clone --quiet --depth 1 "$GITHUB_SERVER_URL/$OWNER/$1" repository
          }
          install() {
            if [ -f pnpm-lock.yaml ]; then pnpm install --frozen-lockfile --ignore-scripts
            elif [ -f bun.lock ] || [ -f bun.lockb ]; then bun install --frozen-lockfile --ignore-scripts
            elif grep -qs ^__metadata yarn.lock; then YARN_NODE_LINKER=node-modules yarn install --immutable --mode=skip-build
            elif [ -f yarn.lock ]; then yarn install --frozen-lockfile --ignore-scripts
            elif [ -f package-lock.json ] || [ -f npm-shrinkwrap.json ]; then npm ci --ignore-scripts
            elif [ -f package.json ]; then npm install --ignore-scripts --no-package-lock
            fi
          }

          for name in ${NAMES//,/ }; do
            rm -rf repository
            clone "$name" || continue
            # If a failed install leaves a role package missing, the Action's report says so.
            (cd repository && install) || echo "::warning::the install failed in $name"
            # The table gives the verdict, so a failure here does not stop the loop.
            INPUT_TOKEN=$token env INPUT_MODE="$MODE" INPUT_REPOSITORY="$OWNER/$name" GITHUB_WORKSPACE="$PWD/repository" \
              "INPUT_REPORT-FILE=$PWD/reports/$name.json" node action/dist/action.js || true
          done
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: report-${{ strategy.job-index }}
          path: reports
          include-hidden-files: true
          overwrite: true

  table:
    needs: [find, check]
    if: ${{ !cancelled() && needs.find.result == 'success' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          repository: ehmpathy/rhachet-hooks-action
          ref: ${{ env.ACTION_REF }}
          path: action
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          pattern: report-*
          path: reports/${{ env.OWNER }}
          merge-multiple: true
      - name: Make the table
        env:
          NAMES: ${{ join(fromJSON(needs.find.outputs.groups), ',') }}
        run: |
          # Each file is named, so that a repository whose job died gets a row too.
          mkdir -p reports
          files=()
          for name in ${NAMES//,/ }; do files+=("$OWNER/$name.json"); done
          # The runner would otherwise obey a ##[command] in a hook's text.
          echo "::stop-commands::$(node -p 'crypto.randomUUID()')"
          node action/dist/cli.js report --cwd reports "${files[@]}" | tee -a "$GITHUB_STEP_SUMMARY"
