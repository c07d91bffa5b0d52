# Add to .gitlab-ci.yml. Set KEYDRILL_IMAGE to a released image, such as ghcr.io/OWNER/keydrill:1.
keydrill:
  image:
    name: $KEYDRILL_IMAGE
    entrypoint: [""]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0" # the last release is found from the tags
    KEYDRILL_CACHE: $CI_PROJECT_DIR/.keydrill-cache
  cache:
    key: keydrill
    paths: [.keydrill-cache]
    when: always
  script:
    - git fetch --quiet --tags origin
    - keydrill check --fetch --since "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --format junit > keydrill.xml
  artifacts:
    when: always
    paths: [artifacts]
    reports:
      junit: keydrill.xml
