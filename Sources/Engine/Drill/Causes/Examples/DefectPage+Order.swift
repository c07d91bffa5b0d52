/// The pages on destroying a copy before another is safe.
extension DefectPage {
  static let deleteBeforeAdd: DefectPage = DefectPage(
    summary: "The old copy is deleted before the new one is written",
    explanation: """
      Between the delete and the write, the secret is only in memory. If iOS kills the app then, \
      or the write fails because the device has locked, it is gone for good.
      """,
    advice: "add the new item, read it back and compare, then delete the old one",
    before: """
      func migrate() throws {
        guard let token = try old.read() else { return }
        try old.delete()  // <- this is the only copy
        try new.save(token)
      }
      """,
    after: """
      func migrate() throws {
        guard let token = try old.read() else { return }
        try new.save(token)
        try new.verify(token)
        try old.delete()
      }
      """)

  static let writeStillQueued: DefectPage = DefectPage(
    summary: "The old copy is deleted while the new one waits to be written on another thread",
    explanation: """
      A save that hands its work to a queue returns before anything is stored, and a wrapper \
      that does so may answer reads from memory too. If iOS kills the app before the queue \
      runs, or the write then fails, the secret is gone.
      """,
    advice: """
      the write is still queued on another thread: wait for it and read the keychain itself \
      before you delete the old item
      """,
    before: """
      let writer = DispatchQueue(label: "keychain writes")

      func migrate() throws {
        guard let token = try old.read() else { return }
        nonisolated(unsafe) let item = new.query.merging([kSecValueData: token]) { $1 }
        writer.async { SecItemAdd(item as CFDictionary, nil) }
        try old.delete()  // <- the add has not run yet
      }
      """,
    after: """
      let writer = DispatchQueue(label: "keychain writes")

      func migrate() throws {
        guard let token = try old.read() else { return }
        try writer.sync { try new.save(token) }
        try new.verify(token)
        try old.delete()
      }
      """)

  static let replacesByDeleting: DefectPage = DefectPage(
    summary: "An item is replaced by deleting it and adding it again",
    explanation: """
      Deleting first avoids errSecDuplicateItem, but for a moment neither value is stored. A kill \
      or a failed add just then signs the user out. SecItemUpdate changes the value, the \
      protection class or the group in one step.
      """,
    advice: "change the item with one SecItemUpdate, and add it only when there is none",
    before: """
      func save(_ token: Data) throws {
        try new.delete()  // <- neither value is stored now
        try new.add(token)
      }
      """,
    after: """
      func save(_ token: Data) throws {
        let changes: [CFString: Any] = [kSecValueData: token]
        let status = SecItemUpdate(new.query as CFDictionary, changes as CFDictionary)
        if status == errSecItemNotFound { try new.add(token) } else { try check(status) }
      }
      """)

  static let truncatesFile: DefectPage = DefectPage(
    summary: "A file is emptied or removed before its new contents are written",
    explanation: """
      Writing over a file takes two steps, and after the first the file is empty. A kill or a \
      full disk then leaves it so. An atomic write fills another file and renames it, so one of \
      the two versions is always there.
      """,
    advice: "write the file with the `.atomic` option, or write another file and rename it",
    before: """
      let file = URL.documentsDirectory.appending(path: "session")

      func save(_ token: Data) throws {
        let handle = try FileHandle(forWritingTo: file)
        try handle.truncate(atOffset: 0)  // <- the file is empty now
        try handle.write(contentsOf: token)
        try handle.close()
      }
      """,
    after: """
      let file = URL.documentsDirectory.appending(path: "session")

      func save(_ token: Data) throws {
        try token.write(to: file, options: .atomic)
      }
      """)

  static let ignoredWriteStatus: DefectPage = DefectPage(
    summary: "The old copy is deleted although writing the new one failed",
    explanation: """
      A write can fail on any device: it has locked, the keychain is not answering, or the disk \
      is full. The code goes on as if the write had worked, and deletes the only copy.
      """,
    advice: """
      the write can fail: check its result, and keep the old copy until the new one \
      reads back
      """,
    before: """
      func migrate() {
        guard let token = defaults.string(forKey: "token") else { return }
        try? new.save(Data(token.utf8))
        defaults.removeObject(forKey: "token")  // <- runs after a failed save too
      }
      """,
    after: """
      func migrate() throws {
        guard let token = defaults.string(forKey: "token") else { return }
        try new.save(Data(token.utf8))
        try new.verify(Data(token.utf8))
        defaults.removeObject(forKey: "token")
      }
      """)

  static let unverifiedCopy: DefectPage = DefectPage(
    summary: "The old copy is deleted before the new one has been read back",
    explanation: """
      A write that succeeds shows that something was stored, and not that the app can get it \
      back. A wrong attribute or encoding shows only in a read, and by the next launch the old \
      copy is gone. To accept this risk, put `warn: [order]` in the scenario.
      """,
    advice: "read the new item back and compare it before you delete the old one",
    before: """
      func migrate() throws {
        guard let token = try old.read() else { return }
        try new.save(token)
        try old.delete()  // <- nothing has read the new item yet
      }
      """,
    after: """
      func migrate() throws {
        guard let token = try old.read() else { return }
        try new.save(token)
        guard try new.read() == token else { return }
        try old.delete()
      }
      """)

  static let defaultsNotDurable: DefectPage = DefectPage(
    summary: "The old copy is deleted while the new one is only in UserDefaults' memory",
    explanation: """
      UserDefaults answers from memory and reaches the disk later, so reading a value back proves \
      nothing. A keychain delete is on the disk at once. If the power fails between the two, the \
      delete lasts and the copy does not.
      """,
    advice: """
      UserDefaults reaches the disk later: move it to the keychain or a file instead, or leave \
      the old copy and declare `keep: true`
      """,
    before: """
      func migrate() throws {
        guard let id = try old.read() else { return }
        defaults.set(id, forKey: "deviceID")
        guard defaults.data(forKey: "deviceID") == id else { return }
        try old.delete()  // <- the copy may not be on the disk yet
      }
      """,
    after: """
      func migrate() throws {
        guard defaults.data(forKey: "deviceID") == nil else { return }
        defaults.set(try old.read(), forKey: "deviceID")
      }
      """)
}
