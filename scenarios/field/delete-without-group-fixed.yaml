# The fix: the delete says which group it means.
# Report: https://github.com/evgenyneu/keychain-swift/issues/91
name: the delete names the old group
secrets:
  token:
    from: { account: token }
    to: { account: token, group: group.com.example, accessible: afterFirstUnlockThisDeviceOnly }
builds:
  - id: "1.0"
  - id: "2.0"
    groups: [group.com.example]
    steps:
      - read: { account: token }
      - add: token.to
        value: $value
        catch: { duplicate: continue }
      - verify: token.to
        equals: $value
      - delete: { account: token, group: TEAMID0000.com.example.app }
