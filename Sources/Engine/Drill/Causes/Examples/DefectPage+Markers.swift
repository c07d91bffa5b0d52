/// The pages on flags that say that the work is done.
extension DefectPage {
  static let doneTooEarly: DefectPage = DefectPage(
    summary: "The migration is recorded as done although it can still fail",
    explanation: """
      The flag is set first, in a `defer`, or after an error that was only logged. One failure is \
      then final: the secret stays in its old place, and no later launch looks there.
      """,
    advice: """
      this records "done" although the work can fail: record it last, and only when every step \
      has succeeded
      """,
    before: """
      func migrate() {
        guard !defaults.bool(forKey: "migrated") else { return }
        try? old.move(to: new)
        defaults.set(true, forKey: "migrated")  // <- also after a failure
      }
      """,
    after: """
      func migrate() throws {
        guard !defaults.bool(forKey: "migrated") else { return }
        try old.move(to: new)
        defaults.set(true, forKey: "migrated")
      }
      """)

  static let doneWhileLocked: DefectPage = DefectPage(
    summary: "A locked launch finds nothing to migrate, and records that it is done",
    explanation: """
      Before the first unlock UserDefaults reads as empty, and a locked keychain item can read as \
      not found. No call fails, so the code takes this for a user with nothing to move. No later \
      launch looks again.
      """,
    advice: """
      on a locked device the old place can read as empty: wait for `isProtectedDataAvailable` \
      before you migrate and record "done"
      """,
    before: """
      func migrate() throws {
        guard !defaults.bool(forKey: "migrated") else { return }
        if let token = defaults.string(forKey: "token") {
          try new.save(Data(token.utf8))
          try new.verify(Data(token.utf8))
          defaults.removeObject(forKey: "token")
        }
        defaults.set(true, forKey: "migrated")  // <- before the first unlock too
      }
      """,
    after: """
      func migrate() throws {
        guard UIApplication.shared.isProtectedDataAvailable else { return }
        guard !defaults.bool(forKey: "migrated") else { return }
        if let token = defaults.string(forKey: "token") {
          try new.save(Data(token.utf8))
          try new.verify(Data(token.utf8))
          defaults.removeObject(forKey: "token")
        }
        defaults.set(true, forKey: "migrated")
      }
      """)

  static let trustsMarker: DefectPage = DefectPage(
    summary: "A flag is believed although the secret has not moved",
    explanation: """
      The flag and the secret are stored apart, and a restore or a return to an older build can \
      bring back one without the other. The old place itself always says whether there is work to \
      do.
      """,
    advice: """
      the flag can be set while the secret is still in its old place: look there whatever the \
      flag says
      """,
    before: """
      func migrate() throws {
        guard !defaults.bool(forKey: "migrated") else { return }  // <- may be stale
        try old.move(to: new)
        defaults.set(true, forKey: "migrated")
      }
      """,
    after: """
      func migrate() throws {
        try old.move(to: new)
        defaults.set(true, forKey: "migrated")
      }
      """)

  static let markerNotSet: DefectPage = DefectPage(
    summary: "The marker that the scenario declares is never set",
    explanation: """
      An unharmed launch ends without the key, or with another value, that `marker` gives. Either \
      the code never records its work, or the scenario names the wrong key or suite.
      """,
    advice: "set the marker once the work is done, or correct `marker`",
    before: """
      // marker: { key: migrated, value: true }
      func migrate() throws {
        try old.move(to: new)
        defaults.set(true, forKey: "didMigrate")
      }
      """,
    after: """
      func migrate() throws {
        try old.move(to: new)
        defaults.set(true, forKey: "migrated")
      }
      """)

  static let appliedTwice: DefectPage = DefectPage(
    summary: "A value that is already converted is converted again",
    explanation: """
      The value and the flag that says which format it has are two writes. A kill between them \
      leaves the new format with the old flag, and the next launch wraps or encrypts it a second \
      time.
      """,
    advice: """
      tell the two formats apart by the value itself, and not by a flag that is written after it
      """,
    before: """
      func migrate() throws {
        guard !defaults.bool(forKey: "isV2"), let token = try new.read() else { return }
        try new.save(Data("v2:".utf8) + token)  // <- again, after a kill just here
        defaults.set(true, forKey: "isV2")
      }
      """,
    after: """
      func migrate() throws {
        guard let token = try new.read(), !token.starts(with: "v2:".utf8) else { return }
        try new.save(Data("v2:".utf8) + token)
      }
      """)
}
