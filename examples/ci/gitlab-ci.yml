# Add to .gitlab-ci.yml. Set KEYDRILL_REPOSITORY and KEYDRILL_REF to the repository that you take
# keydrill from, and a commit of it.
keydrill:
  image: swift:6.3
  variables:
    GIT_DEPTH: "0" # builds with `git: REF` need the tags
  cache:
    key: keydrill-$KEYDRILL_REF
    paths: [.keydrill-bin]
    when: always
  before_script:
    - apt-get update -qq
    - apt-get install -y -qq libyaml-dev libsqlite3-dev zlib1g-dev libssl-dev pkg-config
    - |
      if [ ! -x .keydrill-bin/keydrill ]; then
        git clone "$KEYDRILL_REPOSITORY" /tmp/keydrill
        git -C /tmp/keydrill checkout "$KEYDRILL_REF"
        swift build -c release --product keydrill --package-path /tmp/keydrill
        install -D /tmp/keydrill/.build/release/keydrill .keydrill-bin/keydrill
      fi
  script:
    - .keydrill-bin/keydrill run scenarios --skip-tag simulator --format junit > keydrill.xml
  artifacts:
    when: always
    paths: [artifacts]
    reports:
      junit: keydrill.xml
