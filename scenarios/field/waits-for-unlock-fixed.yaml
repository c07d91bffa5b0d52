# The fix: try the read, and tell a failure from an empty keychain.
# Report: https://github.com/firebase/firebase-ios-sdk/issues/9869
name: the app reads first and waits only after a failure
secrets:
  token:
    from: { service: com.example.auth, account: token, accessible: afterFirstUnlockThisDeviceOnly }
builds:
  - id: "1.0"
  - id: "2.0"
    swift:
      sources: [../support/Keychain.swift, WaitingSession.swift]
      launch: WaitingSession.shared.loadNow()
    read:
      token: try WaitingSession.shared.loadedToken()
