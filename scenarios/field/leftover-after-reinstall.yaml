# The keychain outlives the app. After a reinstall the old password still unlocks by biometrics, and
# storing the new one fails as a duplicate.
# Report: https://github.com/brave/brave-ios/issues/4636
name: an item from an earlier install blocks the new one
reproduces: [readable, writable]
secrets:
  password:
    from: { service: com.example.wallet, account: password, accessControl: biometryAny }
    expect: gone
builds:
  - id: first install
  - id: second install
    before: [reinstall]
    write:
      password:
        - add: { file: Documents/wallet }
          value: accounts
        - add: password.from
          value: $new
