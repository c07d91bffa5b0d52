# The keys are for this device only and the database is backed up. On a new phone the app finds the
# database, counts on the keys being there, and offers no way to enter them again.
# Report: https://github.com/zodl-inc/zodl-ios/issues/1024
name: a restore brings back the database and not its keys
reproduces: [preserved, readable, writable]
secrets:
  keys:
    from: { service: com.example.wallet, accessible: whenUnlockedThisDeviceOnly }
  database:
    from: { file: Documents/wallet.db }
builds:
  - id: old phone
  - id: new phone
    before: [restoreToNewDevice]
    steps:
      - read: database.from
      - read: keys.from
    write:
      keys:
        - read: keys.from
        - update: keys.from
          value: $new
