# One workflow that looks after many repositories.
# It needs a GitHub App that is installed on them, with write access to contents and pull requests.
name: hooks across the organisation
on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:
# all is done with the app's token
permissions: {}
concurrency: hooks-organisation
jobs:
  fix:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      max-parallel: 4
      matrix:
        name: [api, web]
    steps:
      # each job gets a token for its own repository only
      - uses: actions/create-github-app-token@v3.1.1
        id: app
        with:
          client-id: ${{ vars.HOOKS_APP_CLIENT_ID }}
          private-key: ${{ secrets.HOOKS_APP_KEY }}
          owner: ${{ github.repository_owner }}
          repositories: ${{ matrix.name }}
      - uses: actions/checkout@v7
        with:
          repository: ${{ github.repository_owner }}/${{ matrix.name }}
          token: ${{ steps.app.outputs.token }}
          persist-credentials: false
      - run: npm ci --ignore-scripts
      - uses: ehmpathy/rhachet-hooks-action@v1
        with:
          mode: fix
          repository: ${{ github.repository_owner }}/${{ matrix.name }}
          token: ${{ steps.app.outputs.token }}
