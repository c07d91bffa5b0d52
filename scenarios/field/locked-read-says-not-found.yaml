# On a locked device a read can give errSecItemNotFound for an item that is there. The app tries an
# older account name, gets the same answer and concludes that nobody is signed in.
# Report: https://github.com/firebase/firebase-ios-sdk/pull/16505
name: a locked item reads as missing, and the app believes it
reproduces: [absence]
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
