/// The pages on secrets that reach somewhere they should not.
extension DefectPage {
  static let logged: DefectPage = DefectPage(
    summary: "A secret is printed or logged",
    explanation: """
      Logs reach the console, sysdiagnose files and crash reporters. A long piece of a secret, or \
      its hex or Base64, gives as much away.
      """,
    advice: "log the status, and never the value or a piece of it",
    before: #"""
      func migrate() throws {
        guard let token = try old.read() else { return }
        print("migrating \(token.base64EncodedString())")  // <- Base64 hides nothing
        try old.move(to: new)
      }
      """#,
    after: """
      func migrate() throws {
        guard try old.read() != nil else { return }
        print("migrating the token")
        try old.move(to: new)
      }
      """)

  static let storedInClear: DefectPage = DefectPage(
    summary: "A secret is written to UserDefaults or a file, unencrypted",
    explanation: """
      Anyone with an unencrypted backup can read UserDefaults and the app's files. A copy that is \
      meant to last for a moment stays if the app is killed.
      """,
    advice: """
      keep it in the keychain, temporary copies too: UserDefaults and files can be read from a \
      backup
      """,
    before: """
      func migrate() throws {
        guard let token = try old.read() else { return }
        defaults.set(token, forKey: "backup")  // <- in the clear
        try old.move(to: new)
        defaults.removeObject(forKey: "backup")
      }
      """,
    after: """
      func migrate() throws {
        try old.move(to: new)
      }
      """)

  static let weakerProtection: DefectPage = DefectPage(
    summary: "The new item is less well protected than the old",
    explanation: """
      The old item could be read only while the device was unlocked, or never left the device. \
      The new one has a class without that limit, often because a wrapper's default applied.
      """,
    advice: """
      keep the old protection class or, if the change is meant, declare it as `accessible` in \
      `to`
      """,
    before: """
      // The old item is WhenUnlocked.
      let new = KeychainItem(service: "auth", accessible: kSecAttrAccessibleAfterFirstUnlock)

      func migrate() throws {
        try old.move(to: new)  // <- now readable while the device is locked
      }
      """,
    after: """
      let new = KeychainItem(service: "auth", accessible: kSecAttrAccessibleWhenUnlocked)

      func migrate() throws {
        try old.move(to: new)
      }
      """)

  static let goesToICloud: DefectPage = DefectPage(
    summary: "A secret that stayed on the device now goes to iCloud",
    explanation: """
      iCloud Keychain copies a synchronizable item to all of the user's devices. They then share \
      one session, and a sign-out on any of them deletes it on all.
      """,
    advice: """
      leave out kSecAttrSynchronizable or, if it is meant to go to iCloud, declare \
      `synchronizable: true` in `to`
      """,
    before: """
      let new = KeychainItem(service: "auth", synchronizable: true)

      func migrate() throws {
        try old.move(to: new)  // <- to every device of the user
      }
      """,
    after: """
      let new = KeychainItem(service: "auth")

      func migrate() throws {
        try old.move(to: new)
      }
      """)

  static let deletesSynced: DefectPage = DefectPage(
    summary: "Deleting a synchronizable item deletes it on every device",
    explanation: """
      The first device to update moves the secret to a local item, and deletes the one in iCloud. \
      The user's other devices lose it before they have had the chance to migrate.
      """,
    advice: "copy the item, and leave the synchronizable one until every device has updated",
    before: """
      let old = KeychainItem(service: "legacy", synchronizable: true)

      func migrate() throws {
        try old.move(to: new)  // <- deletes it on the other devices too
      }
      """,
    after: """
      let old = KeychainItem(service: "legacy", synchronizable: true)

      func migrate() throws {
        guard try new.read() == nil, let token = try old.read() else { return }
        try new.add(token)
      }
      """)

  static let reformatsSynced: DefectPage = DefectPage(
    summary: "A synchronizable item gets a format that older builds cannot read",
    explanation: """
      iCloud Keychain sends the new format to the user's other devices. Some of them still run \
      the old build.
      """,
    advice: "write the new format to an item of its own, and leave this one as old builds read it",
    before: """
      let shared = KeychainItem(service: "legacy", synchronizable: true)

      func migrate() throws {
        guard let token = try shared.read(), !token.starts(with: "v2:".utf8) else { return }
        try shared.save(Data("v2:".utf8) + token)  // <- old builds get this too
      }
      """,
    after: """
      let shared = KeychainItem(service: "legacy", synchronizable: true)

      func migrate() throws {
        guard try new.read() == nil, let token = try shared.read() else { return }
        try new.add(Data("v2:".utf8) + token)
      }
      """)
}
