# The value is copied to a shared group and read back. The delete of the original names no group, so
# it matches in every group that the app has, the new one included.
# Report: https://github.com/evgenyneu/keychain-swift/issues/91
name: a delete that names no group removes both copies
reproduces: [preserved, readable]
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
      - delete: { account: token }
