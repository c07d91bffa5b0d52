# A save deletes the old item, ignores the status and adds the new one. When the old item survives,
# the add is a duplicate and the stale value stays. The report does not know why the delete missed;
# here it names another protection class.
# Report: https://github.com/oblador/react-native-keychain/issues/813
name: a save deletes without checking, and its add meets the old item
reproduces: [writable]
secrets:
  token:
    from: { service: com.example.auth, account: token, accessible: afterFirstUnlock }
builds:
  - id: "1.0"
  - id: "2.0"
    write:
      token:
        - delete: { service: com.example.auth, account: token, accessible: whenUnlocked }
          catch: { any: continue }
        - add: token.from
          value: $new
