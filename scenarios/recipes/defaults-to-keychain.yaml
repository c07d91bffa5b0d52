# Add, read back, compare, and only then remove. The marker records the move and never skips it:
# a restore can bring back the marker without the work that it stands for.
name: a token moves from UserDefaults to the keychain
secrets:
  token:
    from: { defaults: authToken }
    to: { service: com.example.auth, account: token, accessible: afterFirstUnlockThisDeviceOnly }
marker: { key: keychainSchemaVersion, version: 2 }
builds:
  - id: "1.0"
  - id: "2.0"
    steps:
      - read: token.from
        then:
          - add: token.to
            value: $value
            then:
              - verify: token.to
                equals: $value
            catch:
              duplicate:  # From an interrupted launch, or saved since. Never overwrite it.
                - read: token.to
          - delete: token.from
        catch: { notFound: continue }
      - mark: 2
    write:
      token:
        - add: token.to
          value: $new
          catch:
            duplicate:
              - update: token.to
                value: $new
