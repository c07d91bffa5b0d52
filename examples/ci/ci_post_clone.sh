#!/bin/sh
# Save as ci_scripts/ci_post_clone.sh for Xcode Cloud. Set KEYDRILL_FORMULA in the workflow to the
# formula in the tap that you take keydrill from, such as OWNER/tap/keydrill.
set -eu

brew install "$KEYDRILL_FORMULA"

cd "$CI_PRIMARY_REPOSITORY_PATH"
# The last release is found from the tags.
[ "$(git rev-parse --is-shallow-repository)" = false ] || git fetch --quiet --unshallow
git fetch --quiet --tags
keydrill check --fetch
