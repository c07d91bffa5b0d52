# The app asks its library for another protection class. The library puts the class into the service
# name, so this opens a different, empty store.
# Report: https://github.com/square/Valet/issues/231
name: a library builds the service name from the protection class
reproduces: [readable]
secrets:
  token:
    from: { service: auth_whenUnlocked, account: token, accessible: whenUnlockedThisDeviceOnly }
    to: { service: auth_afterFirstUnlock, account: token, accessible: afterFirstUnlockThisDeviceOnly }
builds:
  - id: "1.0"
  - id: "2.0"
    steps:
      - read: token.to
