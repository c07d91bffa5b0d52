# The fix: the database file, which fails to open instead of reading as absent, decides whether this
# is a new install.
# Report: https://github.com/FlowCrypt/flowcrypt-ios/issues/1373
name: no new key name is made while a database exists
secrets:
  keyName:
    from: { defaults: databaseKeyName }
builds:
  - id: "1.0"
    steps:
      - add: keyName.from
        value: $keyName
      - add: { file: Documents/store.db }
        value: encrypted rows
  - id: "2.0"
    steps:
      - read: keyName.from
        catch:
          notFound:
            - read: { file: Documents/store.db }
              catch:
                notFound:
                  - add: keyName.from
                    value: $random
