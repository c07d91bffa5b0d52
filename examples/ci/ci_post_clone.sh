#!/bin/sh
# Save as ci_scripts/ci_post_clone.sh for Xcode Cloud. Set KEYDRILL_REPOSITORY and KEYDRILL_REF in
# the workflow to the repository that you take keydrill from, and a commit of it.
set -eu

tool=$(mktemp -d)
brew install libyaml openssl@3 pkgconf
git clone "$KEYDRILL_REPOSITORY" "$tool"
git -C "$tool" checkout "$KEYDRILL_REF"
swift build -c release --product keydrill --package-path "$tool"

cd "$CI_PRIMARY_REPOSITORY_PATH"
"$tool/.build/release/keydrill" run scenarios --skip-tag simulator
