# The fix: one update, which either happens or does not.
# Report: https://github.com/soffes/SAMKeychain/pull/85
name: a save updates in place
secrets:
  token:
    from: { service: com.example.auth, account: token, accessible: whenUnlocked }
builds:
  - id: "1.0"
  - id: "2.0"
    write:
      token:
        - update: token.from
          value: $new
          catch:
            notFound:
              - add: token.from
                value: $new
