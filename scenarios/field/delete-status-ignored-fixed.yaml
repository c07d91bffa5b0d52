# The fix: no delete. A duplicate is answered with an update.
# Report: https://github.com/oblador/react-native-keychain/issues/813
name: a save updates when the item exists
secrets:
  token:
    from: { service: com.example.auth, account: token, accessible: afterFirstUnlock }
builds:
  - id: "1.0"
  - id: "2.0"
    write:
      token:
        - add: token.from
          value: $new
          catch:
            duplicate:
              - update: token.from
                value: $new
