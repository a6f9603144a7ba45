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
      - run: npm ci --ignore-scripts
      - uses: ehmpathy/rhachet-hooks-action@v1
