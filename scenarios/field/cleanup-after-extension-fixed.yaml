# The fix: the cleanup's flag is shared, and both processes run the cleanup ahead of the migration.
# Report: https://github.com/Pocket/pocket-ios/pull/607
name: whichever process starts first does the cleanup
secrets:
  token:
    from: { file: Library/session, group: group.com.example }
    to: { service: com.example.auth, account: token, group: group.com.example }
    keep: true
builds:
  - id: "1.0"
    groups: [group.com.example]
  - id: "2.0"
    groups: [group.com.example]
    steps: &launch
      - read: { defaults: hasLaunched, suite: group.com.example }
        catch:
          notFound:
            - delete: token.to
              catch: { notFound: continue }
            - add: { defaults: hasLaunched, suite: group.com.example }
              value: true
      - move: token
    processes:
      share: { steps: *launch }
