# Version 2 rewrites the archived user with a new field, and version 3 requires that field. A user
# who goes straight from 1 to 3 has an archive that no longer decodes.
# Report: https://github.com/firebase/firebase-ios-sdk/issues/14011
name: a decoder insists on a field that the oldest archives lack
reproduces: [readable]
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
      token: 'try ArchivedUser.load(requiringAppID: true)?.token'
