# The fix: migrate from the store with the old name.
# Report: https://github.com/square/Valet/issues/231
name: the items move from the old store to the new one
secrets:
  token:
    from: { service: auth_whenUnlocked, account: token, accessible: whenUnlockedThisDeviceOnly }
    to: { service: auth_afterFirstUnlock, account: token, accessible: afterFirstUnlockThisDeviceOnly }
builds:
  - id: "1.0"
  - id: "2.0"
    steps:
      - move: token
