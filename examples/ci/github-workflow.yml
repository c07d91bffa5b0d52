# Save as .github/workflows/keydrill.yml. Replace OWNER with the account that you take keydrill from.
name: keydrill
on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/keydrill@v1
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: keydrill
          path: artifacts
