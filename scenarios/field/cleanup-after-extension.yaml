# The share extension runs first and copies the session to the keychain. The app then takes its
# first launch for a new install and clears it. The copy is made again too late for that launch, so
# the user is signed out once.
# Report: https://github.com/Pocket/pocket-ios/pull/607
name: the app's first-launch cleanup undoes what an extension migrated
reproduces: [readable]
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
    steps:
      - read: { defaults: hasLaunched }
        then:
          - move: token
        catch:
          notFound:
            - delete: token.to
              catch: { notFound: continue }
            - add: { defaults: hasLaunched }
              value: true
      - &migrateOnce
        read: { defaults: hasMigrated, suite: group.com.example }
        catch:
          notFound:
            - move: token
            - add: { defaults: hasMigrated, suite: group.com.example }
              value: true
    processes:
      share: { steps: [*migrateOnce] }
