# Each save asks for afterFirstUnlock, meets the existing item and updates just its data. The item
# stays whenUnlocked, so background reads keep failing.
# Report: https://github.com/boardsesh/boardsesh/issues/4103
name: saving with a new protection class changes only the value
reproduces: [readable]
secrets:
  token:
    from: { service: com.example.auth, account: token, accessible: whenUnlocked }
    to: { service: com.example.auth, account: token, accessible: afterFirstUnlock }
builds:
  - id: "1.0"
  - id: "2.0"
    steps:
      - read: token.from
      - add: token.to
        value: $value
        catch:
          duplicate:
            - update: token.from
              value: $value
