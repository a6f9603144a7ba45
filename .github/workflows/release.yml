# Tags the version in package.json, and moves v1 to it. Run on an older version's tag, it rolls v1 back.
name: release
on: workflow_dispatch
permissions:
  contents: read
concurrency: release
jobs:
  verify:
    if: github.ref_name == github.event.repository.default_branch || github.ref_type == 'tag'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci --ignore-scripts
      - run: npm test
      - name: The committed dist/ is what the source builds
        run: git add --force --all dist && git diff --cached --stat --exit-code

  # a job of its own, so that no dependency runs beside the write token
  tag:
    needs: verify
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - name: Tag the version, and move v1
        run: |
          version="v$(node -p 'require("./package.json").version')"
          case "$version" in
            *-*) moving=() ;;
            v0.* | v1.*) moving=(+HEAD:refs/tags/v1) ;;
            *) moving=("+HEAD:refs/tags/${version%%.*}") ;;
          esac
          # git refuses to move a version's tag, and then moves nothing
          git push --atomic origin "HEAD:refs/tags/$version" "${moving[@]}"
