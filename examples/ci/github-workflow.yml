# Save as .github/workflows/keydrill.yml. Replace OWNER/keydrill@REF with the repository that you
# take keydrill from, and a commit of it.
name: keydrill
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    container: swift:6.3
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # builds with `git: REF` need the tags
      # In a container the checkout belongs to another user, and git refuses to read it.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: OWNER/keydrill@REF
        with:
          paths: scenarios
          arguments: |
            --skip-tag=simulator
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: keydrill
          path: artifacts
