# Publishes the version in package.json to npm, tags it, moves v1 to it, and makes its GitHub Release.
# CONTRIBUTING.md has the one-time set-up.
name: release
on:
  workflow_dispatch:
    inputs:
      roll-back-to:
        description: An earlier version, such as 1.2.0. Nothing is published, and the major tag goes back to its files.
permissions:
  contents: read
concurrency: release
defaults:
  run:
    shell: bash
env:
  ROLL_BACK_TO: ${{ inputs.roll-back-to }}
jobs:
  verify:
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch) && !inputs.roll-back-to
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: bash .ci/run

  # The jobs that may publish or push install nothing, so no dependency runs beside their tokens.
  publish:
    needs: verify
    runs-on: ubuntu-latest
    environment: npm
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # its npm is new enough for trusted publishing, which needs 11.5.1
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - name: Publish to npm
        env:
          NPM_CONFIG_PROVENANCE: "true"
        run: |
          version=$(node -p 'require("./package.json").version')
          # a first version is published by hand; other files under the same version are refused below
          published=$(npm view "rhachet-hooks@$version" dist.integrity 2>/dev/null || true)
          packed=$(npm pack --dry-run --json | jq --raw-output '.[].integrity')
          if [ "$published" = "$packed" ]; then exit 0; fi
          case "$version" in
            *-*) npm publish --tag next ;;
            *) npm publish ;;
          esac

  tag:
    needs: publish
    # a rollback skips the jobs above
    if: >-
      !cancelled() && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
      && (needs.publish.result == 'success' || inputs.roll-back-to)
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - name: Move the tags
        run: |
          version=${ROLL_BACK_TO:-$(node -p 'require("./package.json").version')}
          version=${version#v}
          if [ -z "$ROLL_BACK_TO" ]; then
            commit=HEAD
            # git refuses to move a version's tag, and then moves nothing
            refs=("HEAD:refs/tags/v$version")
          else
            # GITHUB_TOKEN may not tag a commit whose workflow files are on no branch, as an old version's can be.
            # So the tag goes to a new commit, with that version's files and today's workflows.
            git fetch --depth 1 origin "refs/tags/v$version"
            git read-tree FETCH_HEAD
            git reset --quiet HEAD -- .github/workflows
            commit=$(git -c user.name=release -c user.email=release@rhachet-hooks.invalid \
              commit-tree -p HEAD -m "Roll back to $version" "$(git write-tree)")
            refs=()
            echo "::notice::To roll npm back too, run: npm dist-tag add rhachet-hooks@$version latest"
          fi
          case "$version" in
            *-*) ;;
            0.* | 1.*) refs+=("+$commit:refs/tags/v1") ;;
            *) refs+=("+$commit:refs/tags/v${version%%.*}") ;;
          esac
          : "${refs[0]:?no major tag follows a prerelease}"
          # GitHub's check for changed workflows can time out, so a failed push is tried again
          git push --atomic origin "${refs[@]}" || git push --atomic origin "${refs[@]}"

  # The Marketplace lists an Action only through a GitHub Release. This is a job of its own, so that it can be run again.
  announce:
    needs: tag
    if: ${{ !inputs.roll-back-to }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Make the GitHub Release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          version=$(node -p 'require("./package.json").version')
          flags=(--verify-tag --title "$version" --notes-file -)
          case "$version" in *-*) flags+=(--prerelease) ;; esac
          awk -v version="$version" '/^## / { inside = $2 == version; next } inside' CHANGELOG.md |
            gh release create "v$version" "${flags[@]}"
