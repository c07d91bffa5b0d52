/// The pages on destroying a secret because of a wrong conclusion.
extension DefectPage {
  static let failedReadAsMissing: DefectPage = DefectPage(
    summary: "A read that failed is taken to mean that nothing is stored",
    explanation: """
      A read fails while the device is locked, or when the keychain is not answering. Code that \
      takes this for a new user goes on to replace or delete what is there. `try?`, and a wrapper \
      that returns nil for every status, both hide the difference.
      """,
    advice: """
      a read before this can fail: take only errSecItemNotFound on an unlocked device for \
      "nothing stored", and never delete or sign out because a read gave nothing
      """,
    before: """
      func launch() throws {
        if (try? new.read()) == nil {
          try new.save(Data(UUID().uuidString.utf8))  // <- replaces the real one
        }
      }
      """,
    after: """
      func launch() throws {
        if try new.read() == nil {
          try new.add(Data(UUID().uuidString.utf8))
        }
      }
      """)

  static let lockedLooksFresh: DefectPage = DefectPage(
    summary: "A launch before the first unlock is taken for a fresh install",
    explanation: """
      After a reboot, iOS can launch the app in the background before the user has unlocked the \
      device. UserDefaults then reads as empty, while a keychain delete still works. Code that \
      clears the keychain on its first run clears it for a user who is signed in.
      """,
    advice: """
      before the first unlock UserDefaults reads as empty, so this runs again: wait for \
      `isProtectedDataAvailable` before you read the flag
      """,
    before: """
      func launch() throws {
        if !defaults.bool(forKey: "hasLaunched") {
          try new.delete()  // <- also runs before the first unlock
          defaults.set(true, forKey: "hasLaunched")
        }
      }
      """,
    after: """
      func launch() throws {
        guard UIApplication.shared.isProtectedDataAvailable else { return }
        if !defaults.bool(forKey: "hasLaunched") {
          try new.delete()
          defaults.set(true, forKey: "hasLaunched")
        }
      }
      """)

  static let flagNotShared: DefectPage = DefectPage(
    summary: "A step runs again in an extension, which cannot see the app's flag",
    explanation: """
      The app and each of its extensions have standard defaults of their own, and share the \
      keychain. So a wipe or a migration that a flag limits to one run is run once more by each \
      process, over what the others have stored.
      """,
    advice: """
      each process has its own standard defaults, so this runs again: keep the flag in the app \
      group's suite, or run this in the app alone
      """,
    before: """
      // Both the app and its widget call this.
      let flags = UserDefaults.standard

      func launch() throws {
        guard UIApplication.shared.isProtectedDataAvailable else { return }
        if !flags.bool(forKey: "hasLaunched") {
          try new.delete()  // <- at the widget's first launch too
          flags.set(true, forKey: "hasLaunched")
        }
      }
      """,
    after: """
      // An earlier build must have set the flag here too.
      let flags = UserDefaults(suiteName: "group.com.example") ?? .standard

      func launch() throws {
        guard UIApplication.shared.isProtectedDataAvailable else { return }
        if !flags.bool(forKey: "hasLaunched") {
          try new.delete()
          flags.set(true, forKey: "hasLaunched")
        }
      }
      """)

  static let clearsDestination: DefectPage = DefectPage(
    summary: "The migration starts by emptying the place that it moves the secret to",
    explanation: """
      That is harmless the first time. But a migration runs again whenever the launch was killed \
      before it could record its work, and by then the new place holds the only copy.
      """,
    advice: """
      when this runs again the new place holds the only copy: never clear it, and do nothing if \
      the old place is empty
      """,
    before: """
      func migrate() throws {
        guard UIApplication.shared.isProtectedDataAvailable else { return }
        guard !defaults.bool(forKey: "migrated") else { return }
        try new.delete()  // <- the only copy, after a kill before the last line
        try old.move(to: new)
        defaults.set(true, forKey: "migrated")
      }
      """,
    after: """
      func migrate() throws {
        guard !defaults.bool(forKey: "migrated") else { return }
        try old.move(to: new)
        defaults.set(true, forKey: "migrated")
      }
      """)

  static let broadQuery: DefectPage = DefectPage(
    summary: "A delete or an update matches more items than it means to",
    explanation: """
      An attribute that a query leaves out matches anything, and SecItemDelete removes every \
      match. With no access group it reaches all of the app's groups. So it can take the copy \
      that was just made, or the items of another SDK.
      """,
    advice: """
      this query matches more than the one item: name its access group, service and account
      """,
    before: """
      func migrate() throws {
        guard let token = try old.read() else { return }
        try new.save(token)
        try new.verify(token)
        let query: [CFString: Any] = [
          kSecClass: kSecClassGenericPassword, kSecAttrAccount: "token",
        ]
        try check(SecItemDelete(query as CFDictionary))  // <- matches both items
      }
      """,
    after: """
      func migrate() throws {
        guard let token = try old.read() else { return }
        try new.save(token)
        try new.verify(token)
        try check(SecItemDelete(old.query as CFDictionary))
      }
      """)

  static let race: DefectPage = DefectPage(
    summary: "Two threads or processes migrate at once, and one undoes the other's work",
    explanation: """
      The app and its extensions can start together, and so can two tasks. One reads the old \
      item, the other finishes the whole move, and the first goes on from what it read, which is \
      no longer true.
      """,
    advice: """
      another thread or process can run between these calls: hold one lock from the first read to \
      the last write (a file lock, if an extension takes part)
      """,
    before: """
      // Both the app and its widget call this.
      func migrate() throws {
        guard let token = try old.read() else { return }
        try new.delete()  // <- the widget may have just moved it here
        try new.add(token)
        try new.verify(token)
        try old.delete()
      }
      """,
    after: """
      let shared = FileManager.default.containerURL(
        forSecurityApplicationGroupIdentifier: "group.com.example")

      func migrate() {
        guard let lock = shared?.appending(path: "migration.lock") else { return }
        NSFileCoordinator().coordinate(writingItemAt: lock, error: nil) { _ in
          try? old.move(to: new)
        }
      }
      """)

  static let discardsDamagedValue: DefectPage = DefectPage(
    summary: "A value that does not decode is thrown away",
    explanation: """
      Some users have a value that the new code does not expect: another encoding, an older \
      format, or a write that was cut short. While it is stored, a later build can still recover \
      it. Once it is deleted, none can.
      """,
    advice: """
      leave a value that does not decode where it is, so that a later build can still recover it
      """,
    before: """
      func migrate() throws {
        guard let data = try old.read() else { return }
        if String(data: data, encoding: .utf8) == nil {
          return try old.delete()  // <- nothing can recover it now
        }
        try old.move(to: new)
      }
      """,
    after: """
      func migrate() throws {
        guard let data = try old.read() else { return }
        if String(data: data, encoding: .utf8) == nil { return }
        try old.move(to: new)
      }
      """)

  static let mangledValue: DefectPage = DefectPage(
    summary: "What is stored is not the value that was read",
    explanation: """
      Trimming, a change of case or a lossy encoding leaves most values as they are, and alters a \
      password with an accent or a space at its end. A read-back does not notice, if it compares \
      with the altered value.
      """,
    advice: "store the bytes that you read, unchanged, and compare the copy with those",
    before: """
      func migrate() throws {
        guard let password = defaults.string(forKey: "token") else { return }
        let data = Data(password.trimmingCharacters(in: .whitespaces).utf8)
        try new.save(data)  // <- no longer what the user chose
        try new.verify(data)
        defaults.removeObject(forKey: "token")
      }
      """,
    after: """
      func migrate() throws {
        guard let password = defaults.string(forKey: "token") else { return }
        let data = Data(password.utf8)
        try new.save(data)
        try new.verify(data)
        defaults.removeObject(forKey: "token")
      }
      """)
}
