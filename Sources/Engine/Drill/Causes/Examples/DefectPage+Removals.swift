/// The pages on secrets that go with no copy made.
extension DefectPage {
  static let removedWithoutCopy: DefectPage = DefectPage(
    summary: "A secret is removed, and nothing has copied it",
    explanation: """
      A clean-up runs ahead of the migration, or covers a place that no migration reads. This \
      takes no fault: every user who updates loses the secret.
      """,
    advice: "nothing copies it before this removal: move it first, or leave it",
    before: """
      func migrate() throws {
        try old.delete()  // <- the clean-up comes first
        try old.move(to: new)
      }
      """,
    after: """
      func migrate() throws {
        try old.move(to: new)
      }
      """)

  static let flagNeverSet: DefectPage = DefectPage(
    summary: "The code goes by a flag that the last release never set",
    explanation: """
      The flag is new, or has a new name. On the device of everyone who updates it is absent, so \
      the app takes them for a fresh install or for signed out.
      """,
    advice: """
      an absent flag is also what every update finds: go by something that the last release \
      left outside the keychain, such as the flag's old name or a file
      """,
    before: """
      // The last release set "launchCount".
      func migrate() throws {
        guard UIApplication.shared.isProtectedDataAvailable else { return }
        if !defaults.bool(forKey: "hasLaunched") {
          try new.delete()  // <- for everyone who updates
          defaults.set(true, forKey: "hasLaunched")
        }
      }
      """,
    after: """
      func migrate() throws {
        guard UIApplication.shared.isProtectedDataAvailable else { return }
        if defaults.object(forKey: "launchCount") == nil {
          try new.delete()
          defaults.set(1, forKey: "launchCount")
        }
      }
      """)

  static let dropsUndeclared: DefectPage = DefectPage(
    summary: "Something else that the old build stored is thrown away",
    explanation: """
      The migration moves the secrets that the scenario declares, and removes more than those. \
      What it removes looks like a secret too, such as a refresh token beside the access token.
      """,
    advice: "move it too and declare it as a secret or, if it may go, list its place in `ignore`",
    before: """
      let oldRefresh = KeychainItem(service: "legacy", account: "refresh")

      func migrate() throws {
        try old.move(to: new)
        try oldRefresh.delete()  // <- kept nowhere
      }
      """,
    after: """
      let oldRefresh = KeychainItem(service: "legacy", account: "refresh")

      func migrate() throws {
        try old.move(to: new)
        try oldRefresh.move(to: KeychainItem(service: "auth", account: "refresh"))
      }
      """)

  static let lostInEvent: DefectPage = DefectPage(
    summary: "The secret does not survive an event that the scenario says it must",
    explanation: """
      A reinstall empties UserDefaults and the app's files. A new device gets no ThisDeviceOnly \
      item and no Secure Enclave key. Removing the passcode, or enrolling another face, takes the \
      items that depend on it. The fix belongs in a build that runs before the event.
      """,
    advice: """
      have the build before this event store it in a way that survives, or declare `expect: gone` \
      and handle its loss
      """,
    before: """
      // The next build has `before: [restoreToNewDevice]`.
      let item = KeychainItem(
        service: "auth", accessible: kSecAttrAccessibleAfterFirstUnlockThisDeviceOnly)

      func signIn(_ token: Data) throws { try item.save(token) }
      """,
    after: """
      let item = KeychainItem(service: "auth", accessible: kSecAttrAccessibleAfterFirstUnlock)

      func signIn(_ token: Data) throws { try item.save(token) }
      """)

  static let purgeablePlace: DefectPage = DefectPage(
    summary: "The only copy is in a folder that iOS may empty",
    explanation: """
      iOS removes files from Caches and tmp when the device runs short of space, and backs up \
      neither. The update works, and weeks later some users are signed out.
      """,
    advice: """
      iOS empties Caches and tmp when it needs space: use the keychain, or Application Support
      """,
    before: """
      let file = URL.cachesDirectory.appending(path: "session")

      func migrate() throws {
        guard let token = defaults.string(forKey: "token") else { return }
        try Data(token.utf8).write(to: file, options: .atomic)  // <- in Caches
        guard try Data(contentsOf: file) == Data(token.utf8) else { return }
        defaults.removeObject(forKey: "token")
      }
      """,
    after: """
      let file = URL.applicationSupportDirectory.appending(path: "session")

      func migrate() throws {
        guard let token = defaults.string(forKey: "token") else { return }
        try Data(token.utf8).write(to: file, options: .atomic)
        guard try Data(contentsOf: file) == Data(token.utf8) else { return }
        defaults.removeObject(forKey: "token")
      }
      """)

  static let keyLeftBehind: DefectPage = DefectPage(
    summary: "Encrypted data outlives its key",
    explanation: """
      A restore to a new device brings back files and UserDefaults, but no ThisDeviceOnly item \
      and no Secure Enclave key. From an unencrypted backup it brings only what iCloud Keychain \
      has. The app then finds data that it can never open, and fails at every launch unless it \
      expects that.
      """,
    advice: """
      give the key the same lifetime as what it protects, or notice that it no longer works, and \
      then discard the data and make a new key
      """,
    before: """
      let keyItem = KeychainItem(
        service: "vault", accessible: kSecAttrAccessibleAfterFirstUnlockThisDeviceOnly)

      func vaultKey() throws -> SymmetricKey {
        if let stored = try keyItem.read() { return SymmetricKey(data: stored) }
        let key = SymmetricKey(size: .bits256)
        try keyItem.add(key.withUnsafeBytes { Data($0) })  // <- a restore leaves it behind
        return key
      }
      """,
    after: """
      let keyItem = KeychainItem(
        service: "vault", accessible: kSecAttrAccessibleAfterFirstUnlockThisDeviceOnly)

      func vaultKey() throws -> SymmetricKey {
        if let stored = try keyItem.read() { return SymmetricKey(data: stored) }
        // No new key opens what the old one sealed.
        try? FileManager.default.removeItem(at: file)
        let key = SymmetricKey(size: .bits256)
        try keyItem.add(key.withUnsafeBytes { Data($0) })
        return key
      }
      """)

  static let breaksRollback: DefectPage = DefectPage(
    summary: "The previous build cannot find the secret once the new one has run",
    explanation: """
      TestFlight and device management can put the previous build back. It knows only the old \
      place, which the new build has emptied.
      """,
    advice: "leave the old copy, and declare `keep: true`, until the previous build is out of use",
    before: """
      func migrate() throws {
        try old.move(to: new)  // <- the previous build reads only `old`
      }
      """,
    after: """
      func migrate() throws {
        guard try new.read() == nil, let token = try old.read() else { return }
        try new.add(token)
      }
      """)
}
