/// The pages on launches that follow another.
extension DefectPage {
  static let stopsAtDuplicate: DefectPage = DefectPage(
    summary: "The migration gives up when the new item already exists",
    explanation: """
      A launch that is killed after the add leaves both items. Every later launch gets \
      errSecDuplicateItem, or sees the new item and returns, so the rest of the work is never \
      done.
      """,
    advice: """
      an interrupted launch leaves the new item in place: when it exists, go on with the \
      remaining steps
      """,
    before: """
      func migrate() throws {
        guard let token = try old.read() else { return }
        try new.add(token)  // <- throws at every launch after a kill
        try new.verify(token)
        try old.delete()
      }
      """,
    after: """
      func migrate() throws {
        guard let token = try old.read() else { return }
        if try new.read() == nil { try new.add(token) }
        try new.verify(token)
        try old.delete()
      }
      """)

  static let doesNotResume: DefectPage = DefectPage(
    summary: "An empty old place is taken to mean that all the work is done",
    explanation: """
      The migration has steps after the one that empties the old place. If it is interrupted \
      there, the next launch finds nothing to migrate and returns, while the secret waits in a \
      place between the two.
      """,
    advice: """
      an interrupted launch can leave this place empty with steps still to do: let each step look \
      for its own input
      """,
    before: """
      let staging = KeychainItem(service: "staging")

      func migrate() throws {
        guard try old.read() != nil else { return }  // <- it may be in `staging`
        try old.move(to: staging)
        try staging.move(to: new)
      }
      """,
    after: """
      let staging = KeychainItem(service: "staging")

      func migrate() throws {
        try old.move(to: staging)
        try staging.move(to: new)
      }
      """)

  static let sourceLeft: DefectPage = DefectPage(
    summary: "The secret is copied, and the old copy stays",
    explanation: """
      The old copy keeps its weaker protection, goes into backups, and outlasts a sign-out that \
      knows only the new place.
      """,
    advice: "delete the other copy once the new one is verified, or declare `keep: true`",
    before: """
      func migrate() throws {
        guard try new.read() == nil else { return }
        guard let token = defaults.string(forKey: "token") else { return }
        try new.add(Data(token.utf8))  // <- and it stays in UserDefaults
      }
      """,
    after: """
      func migrate() throws {
        guard let token = defaults.string(forKey: "token") else { return }
        if try new.read() == nil { try new.add(Data(token.utf8)) }
        try new.verify(Data(token.utf8))
        defaults.removeObject(forKey: "token")
      }
      """)

  static let repeatsWork: DefectPage = DefectPage(
    summary: "Every launch changes what is stored",
    explanation: """
      A step that should run once runs at each launch. Whatever depended on the earlier value is \
      out of date, and each launch is one more chance for a write to fail.
      """,
    advice: """
      do nothing when the work is already done or, if this place is meant to change, list it in \
      `ignore`
      """,
    before: """
      let deviceID = KeychainItem(service: "auth", account: "device")

      func migrate() throws {
        try old.move(to: new)
        try deviceID.save(Data(UUID().uuidString.utf8))  // <- another at each launch
      }
      """,
    after: """
      let deviceID = KeychainItem(service: "auth", account: "device")

      func migrate() throws {
        try old.move(to: new)
        if try deviceID.read() == nil { try deviceID.add(Data(UUID().uuidString.utf8)) }
      }
      """)

  static let traps: DefectPage = DefectPage(
    summary: "The launch traps",
    explanation: """
      `try!`, a force unwrap or `fatalError` turns a failure that would have passed into a crash. \
      When the cause is what is stored, the app crashes at every launch.
      """,
    advice: "treat every status and nil as possible: return, and try again at the next launch",
    before: """
      func migrate() {
        try! old.move(to: new)  // <- traps on a locked device
      }
      """,
    after: """
      func migrate() throws {
        try old.move(to: new)
      }
      """)

  static let hangs: DefectPage = DefectPage(
    summary: "The launch never finishes",
    explanation: """
      A retry with no limit, or a wait that nothing ends, holds the launch until iOS kills the \
      app. A locked device or a keychain that is not answering can stay so for hours.
      """,
    advice: "put a limit on every wait and retry, and leave the rest to the next launch",
    before: """
      func migrate() throws {
        guard let token = try old.read() else { return }
        while (try? new.save(token)) == nil {}  // <- for as long as it fails
        try new.verify(token)
        try old.delete()
      }
      """,
    after: """
      func migrate() throws {
        guard let token = try old.read() else { return }
        for _ in 1...3 {
          if (try? new.save(token)) != nil { break }
        }
        try new.verify(token)
        try old.delete()
      }
      """)
}
