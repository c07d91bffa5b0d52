/// The pages on saving a new value and on signing out.
extension DefectPage {
  static let saveHasNoEffect: DefectPage = DefectPage(
    summary: "Saving a new value leaves the old one in place",
    explanation: """
      SecItemAdd does not replace an item, and an update whose query has the wrong attributes \
      matches none. If the status is dropped, the app works until it next reads the secret, and \
      gets the one that has expired.
      """,
    advice: """
      update the item by its primary key, add it when nothing matches, and check both results
      """,
    before: """
      func save(_ token: Data) {
        try? new.add(token)  // <- errSecDuplicateItem
      }
      """,
    after: """
      func save(_ token: Data) throws {
        try new.save(token)
      }
      """)

  static let overwritesNewer: DefectPage = DefectPage(
    summary: "The migration puts the old value back over a newer one",
    explanation: """
      The old copy is still there, on purpose or because its delete failed, and the app has saved \
      a new value since. The migration runs again and replaces that with one that has expired.
      """,
    advice: """
      when the new place already has a value, keep it: it may be newer than the old one; stop if \
      that read fails, which `try?` would hide
      """,
    before: """
      func migrate() throws {
        guard let token = try old.read() else { return }
        try new.save(token)  // <- over whatever was saved since
      }

      func save(_ token: Data) throws { try new.save(token) }
      """,
    after: """
      func migrate() throws {
        guard try new.read() == nil, let token = try old.read() else { return }
        try new.add(token)
      }

      func save(_ token: Data) throws { try new.save(token) }
      """)

  static let signOutLeavesCopy: DefectPage = DefectPage(
    summary: "Signing out leaves a copy of the secret",
    explanation: """
      Sign-out removes the new item and not the old. The next launch migrates the old one again, \
      and the device is signed in as the user who left.
      """,
    advice: "on sign-out remove every copy, the old ones first, and throw if a removal fails",
    before: """
      func migrate() throws {
        guard try new.read() == nil, let token = try old.read() else { return }
        try new.add(token)
      }

      func signOut() throws {
        try new.delete()  // <- `old` still has it
      }
      """,
    after: """
      func migrate() throws {
        guard try new.read() == nil, let token = try old.read() else { return }
        try new.add(token)
      }

      func signOut() throws {
        try old.delete()
        try new.delete()
      }
      """)

  static let signOutErasesMarker: DefectPage = DefectPage(
    summary: "Signing out removes the record that one-time work is done",
    explanation: """
      The sign-out clears more than the secret, and takes a flag or a version with it. The user \
      signs in again. The next launch finds no record, does its work a second time, and that \
      throws the new session away.
      """,
    advice: """
      keep that record out of what a sign-out clears, or decide what to do from the items themselves
      """,
    before: """
      func migrate() throws {
        guard UIApplication.shared.isProtectedDataAvailable else { return }
        guard !defaults.bool(forKey: "migrated") else { return }
        if try old.read() == nil {
          try new.delete()  // <- again after each sign-out
        }
        try old.move(to: new)
        defaults.set(true, forKey: "migrated")
      }

      func signOut() throws {
        try old.delete()
        try new.delete()
        defaults.removeObject(forKey: "migrated")
      }
      """,
    after: """
      func migrate() throws {
        try old.move(to: new)
      }

      func signOut() throws {
        try old.delete()
        try new.delete()
      }
      """)

  static let outlivesInstall: DefectPage = DefectPage(
    summary: "A secret that should be gone is still offered",
    explanation: """
      Deleting an app removes its files and UserDefaults, and leaves its keychain items. After a \
      reinstall the app is signed in as whoever used it last, although the scenario says `expect: \
      gone`.
      """,
    advice: """
      remove what an earlier install left, once protected data is available and shows that this \
      install is new
      """,
    before: """
      func loadToken() throws -> Data? {
        try new.read()  // <- may be from an earlier install
      }
      """,
    after: """
      func loadToken() throws -> Data? {
        guard UIApplication.shared.isProtectedDataAvailable else {
          throw KeychainError(status: errSecInteractionNotAllowed)
        }
        if !defaults.bool(forKey: "hasLaunched") {
          try new.delete()
          defaults.set(true, forKey: "hasLaunched")
        }
        return try new.read()
      }
      """)
}
