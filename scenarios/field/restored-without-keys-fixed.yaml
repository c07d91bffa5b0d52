# The fix accepts that the keys stay behind: the database is kept, and the user can enter the seed
# again.
# Report: https://github.com/zodl-inc/zodl-ios/issues/1024
name: after a restore the keys can be entered again
secrets:
  keys:
    from: { service: com.example.wallet, accessible: whenUnlockedThisDeviceOnly }
    expect: gone
  database:
    from: { file: Documents/wallet.db }
builds:
  - id: old phone
  - id: new phone
    before: [restoreToNewDevice]
    steps:
      - read: database.from
      - read: keys.from
        catch: { notFound: continue }  # Ask for the seed.
    write:
      keys:
        - update: keys.from
          value: $new
          catch:
            notFound:
              - add: keys.from
                value: $new
