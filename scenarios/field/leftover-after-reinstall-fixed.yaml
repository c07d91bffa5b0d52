# The fix: with no wallet on disk, the item can only be a leftover.
# Report: https://github.com/brave/brave-ios/issues/4636
name: a leftover item is removed when there is no wallet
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
    steps:
      - read: { file: Documents/wallet }
        catch:
          notFound:
            - delete: password.from
