# The fix: the update carries the protection class along with the value.
# Report: https://github.com/boardsesh/boardsesh/issues/4103
name: the update also sets the protection class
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
              set: { accessible: afterFirstUnlock }
