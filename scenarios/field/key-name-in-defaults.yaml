# The database key is stored under a random name, which is kept in the defaults. A launch that
# cannot read them makes a new name and writes it over the old one. The key is still there, and
# nothing can find it.
# Report: https://github.com/FlowCrypt/flowcrypt-ios/issues/1373
name: the name of the database key is replaced while the defaults are sealed
reproduces: [preserved]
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
            - add: keyName.from
              value: $random
