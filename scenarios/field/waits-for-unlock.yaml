# The app skips its keychain read while protected data is unavailable and waits for a notification.
# The item could be read all along; when no notification comes, the user appears signed out.
# Report: https://github.com/firebase/firebase-ios-sdk/issues/9869
name: the app waits for an unlock before it tries a read that would work
reproduces: [absence]
faults: [lock]  # the reported trigger
secrets:
  token:
    from: { service: com.example.auth, account: token, accessible: afterFirstUnlockThisDeviceOnly }
builds:
  - id: "1.0"
  - id: "2.0"
    swift:
      sources: [../support/Keychain.swift, WaitingSession.swift]
      launch: WaitingSession.shared.loadWhenUnlocked()
    read:
      token: WaitingSession.shared.token
