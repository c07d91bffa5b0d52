# The fix: after a miss the app adds a throwaway item that needs the device unlocked, and reports a
# failure if that is refused.
# Report: https://github.com/firebase/firebase-ios-sdk/pull/16505
name: a missing item is believed only when the keychain is open
secrets:
  token:
    from: { service: com.example.auth, account: token, accessible: afterFirstUnlockThisDeviceOnly }
builds:
  - id: "1.0"
  - id: "2.0"
    read:
      token:
        - read: token.from
          then: [stop]
          catch: { notFound: continue }
        - read: { service: com.example.auth, account: legacyToken }
          then: [stop]
          catch: { notFound: continue }
        - add: { service: com.example.lock-probe, accessible: whenUnlockedThisDeviceOnly }
          value: probe
          catch: { duplicate: continue }
        - delete: { service: com.example.lock-probe }
        - read: token.from  # The device may have been unlocked since the first try.
