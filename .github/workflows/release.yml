# Pushing a tag such as v1.2.3 publishes a release, and moves v1 to it.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci
      - run: npm test
      - name: Check that dist/ was built from this source
        run: diff -rq .build dist

  # Apart from the tests, so that no dependency runs beside a token that can write.
  publish:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - name: Check the version, and take its notes from the changelog
        run: |
          version=${GITHUB_REF_NAME#v}
          awk -v version="$version" '/^## / { inside = ($2 == version); next } inside' CHANGELOG.md > "$RUNNER_TEMP/notes.md"
          if [ "$(node dist/cli.js --version)" != "$version" ] || [ ! -s "$RUNNER_TEMP/notes.md" ]; then
            echo "::error::Put $version in package.json and CHANGELOG.md, run 'npm run bundle', and tag that commit."
            exit 1
          fi
      - name: Publish the release with its tarball
        run: gh release create "$GITHUB_REF_NAME" "$(npm pack --silent)" --verify-tag --notes-file "$RUNNER_TEMP/notes.md"
        env:
          GH_TOKEN: ${{ github.token }}
      - name: Move the major tag
        run: git push --force origin "HEAD:refs/tags/${GITHUB_REF_NAME%%.*}"
