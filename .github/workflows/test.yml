name: test
on:
  pull_request:
  push:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        # A container on an Apple silicon Mac is Linux on Arm.
        runner: [ubuntu-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: swift:6.3-bookworm
    timeout-minutes: 60
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends make
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make test
      - run: make run
        if: ${{ !cancelled() }}

  oldest-swift:
    runs-on: ubuntu-latest
    container: swift:6.2-bookworm
    timeout-minutes: 60
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends make
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make run

  macos:
    runs-on: macos-26
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      # The image's default Xcode can be older than its newest.
      - run: sudo xcode-select --switch "$(printf '%s\n' /Applications/Xcode_26*.app | sort -V | tail -n 1)"
      - run: make test
      - run: make run
        if: ${{ !cancelled() }}

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: docker build --tag keydrill .
      - run: docker run --rm --volume "$PWD:/project" keydrill run scenarios
