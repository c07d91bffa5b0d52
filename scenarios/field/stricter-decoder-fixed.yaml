# The fix: the field is optional again.
# Report: https://github.com/firebase/firebase-ios-sdk/issues/14011
name: the decoder accepts an archive without the field
secrets:
  token:
    from: { service: com.example.auth, account: token }
builds:
  - id: "1.0"
    swift:
      sources: [../support/Keychain.swift, ArchivedUser.swift]
      launch: 'try ArchivedUser(token: secret("token")).save()'
  - id: "2.0"
    swift:
      sources: [../support/Keychain.swift, ArchivedUser.swift]
      launch: try ArchivedUser.addAppID()
  - id: "3.0"
    swift:
      sources: [../support/Keychain.swift, ArchivedUser.swift]
    read:
      token: 'try ArchivedUser.load(requiringAppID: false)?.token'
