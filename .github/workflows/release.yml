# Publishes a tag such as v1.2.0. Untested: it has not run on GitHub.
name: release
on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  archive:
    strategy:
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    # An old C library, so that the binary starts on every newer one.
    container: swift:6.3-jammy
    timeout-minutes: 60
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends make
      - uses: actions/checkout@v5
      - run: make dist
      - name: The tag is the version
        run: test "$(.build/release/keydrill --version)" = "keydrill ${GITHUB_REF_NAME#v}"
      - run: .ci/check-action dist/*.tar.gz
      - uses: actions/upload-artifact@v6
        with:
          name: archive-${{ runner.arch }}
          path: dist

  image:
    needs: archive
    strategy:
      matrix:
        include:
          - { runner: ubuntu-latest, architecture: amd64 }
          - { runner: ubuntu-24.04-arm, architecture: arm64 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
      - env:
          ARCHITECTURE: ${{ matrix.architecture }}
          GH_TOKEN: ${{ github.token }}
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}-$ARCHITECTURE
          docker build --tag "$image" .
          docker run --rm --volume "$PWD:/project" "$image" run fixtures/example-app/fixed.yaml
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
          docker push "$image"

  publish:
    needs: [archive, image]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v6
        with:
          pattern: archive-*
          merge-multiple: true
          path: dist
      - name: The sources and their Homebrew formula
        run: |
          name=keydrill-${GITHUB_REF_NAME#v}
          home=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY
          git archive --prefix="$name/" --output="dist/$name.tar.gz" HEAD
          checksum=$(sha256sum < "dist/$name.tar.gz")
          scripts/make-formula "$home" "$home/releases/download/$GITHUB_REF_NAME/$name.tar.gz" "${checksum%% *}" > dist/keydrill.rb
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*
      - name: One image for both processors
        run: |
          version=${GITHUB_REF_NAME#v}
          image=ghcr.io/${GITHUB_REPOSITORY,,}
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
          docker buildx imagetools create --tag "$image:$version" --tag "$image:${version%%.*}" \
            "$image:$version-amd64" "$image:$version-arm64"
      - name: The tag that workflows use, such as v1
        run: git push --force origin "HEAD:refs/tags/${GITHUB_REF_NAME%%.*}"
