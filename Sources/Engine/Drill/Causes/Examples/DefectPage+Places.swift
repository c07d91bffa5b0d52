/// The pages on secrets that are not found, or not put where they belong.
extension DefectPage {
  static let notMoved: DefectPage = DefectPage(
    summary: "The secret stays in its old place, and the new build does not use it",
    explanation: """
      The new build looks under another key, service or suite than the old build wrote to, or its \
      migration is never reached. The secret is still there, and every user who updates is signed \
      out.
      """,
    advice: """
      look where the old build really left it, and copy it if the new place is empty; remove the \
      old copy whenever the new one reads back, and on a sign-out
      """,
    before: """
      func migrate() throws {
        let old = KeychainItem(service: "Legacy")
        try old.move(to: new)  // <- the old build's service is "legacy"
      }
      """,
    after: """
      func migrate() throws {
        let old = KeychainItem(service: "legacy")
        try old.move(to: new)
      }
      """)

  static let unexpectedShape: DefectPage = DefectPage(
    summary: "The old value is read as another type than was stored",
    explanation: """
      The code finds the old key, makes nothing of its value, and moves on. Either the code \
      expects the wrong type, or the scenario does: a first build with no body stores each secret \
      as bare text.
      """,
    advice: """
      read it as the type that the old build stored; if that was Data or an envelope and not bare \
      text, give the old build a body that stores it so
      """,
    before: """
      func migrate() throws {
        guard let token = defaults.data(forKey: "token") else { return }  // <- a String
        try new.save(token)
        try new.verify(token)
        defaults.removeObject(forKey: "token")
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

  static let staleContainerPath: DefectPage = DefectPage(
    summary: "The secret is found by way of a path that an update changes",
    explanation: """
      The path of an app's container has a UUID in it, and iOS may give it another at any update. \
      A full path that was stored leads nowhere then, and a keychain service or key that is made \
      from one names another item.
      """,
    advice: """
      an update changes the container's path: store paths relative to it, and keep it out of the \
      names of items
      """,
    before: """
      func migrate() throws {
        guard let path = defaults.string(forKey: "path") else { return }  // <- a full path
        guard let token = FileManager.default.contents(atPath: path) else { return }
        try new.save(token)
        try new.verify(token)
        try FileManager.default.removeItem(atPath: path)
      }
      """,
    after: """
      func migrate() throws {
        let path = URL.documentsDirectory.appending(path: "session").path
        guard let token = FileManager.default.contents(atPath: path) else { return }
        try new.save(token)
        try new.verify(token)
        try FileManager.default.removeItem(atPath: path)
      }
      """)

  static let queryMisses: DefectPage = DefectPage(
    summary: "An attribute in the query hides the item",
    explanation: """
      In a query, every attribute is a filter. One that names the new protection class does not \
      match an item that was stored with the old, and gives errSecItemNotFound. Adding the item \
      then gives errSecDuplicateItem, since the class is no part of its primary key.
      """,
    advice: """
      look for the item by its primary key alone: every other attribute in a query is a filter
      """,
    before: """
      func loadToken() throws -> Data? {
        var query = new.query
        query[kSecAttrAccessible] = kSecAttrAccessibleAfterFirstUnlock
        query[kSecReturnData] = true
        var result: CFTypeRef?
        try check(SecItemCopyMatching(query as CFDictionary, &result))  // <- not found
        return result as? Data
      }
      """,
    after: """
      func loadToken() throws -> Data? {
        var query = new.query
        query[kSecReturnData] = true
        var result: CFTypeRef?
        try check(SecItemCopyMatching(query as CFDictionary, &result))
        return result as? Data
      }
      """)

  static let rejectedCall: DefectPage = DefectPage(
    summary: "The keychain refuses the call on every device",
    explanation: """
      The keychain gives errSecParam (-50), or a status like it, for a key that the call does not \
      take or a value of the wrong type. A query that is shared between reading and updating is \
      the usual way there.
      """,
    advice: """
      this call fails with no fault: pass only the keys that it takes, each with a value of the \
      right type
      """,
    before: """
      func migrate() throws {
        var query = old.query
        query[kSecReturnData] = true
        let changes = [kSecAttrService: "auth"] as CFDictionary
        let status = SecItemUpdate(query as CFDictionary, changes)  // <- always -50
        if status != errSecItemNotFound { try check(status) }
      }
      """,
    after: """
      func migrate() throws {
        let changes = [kSecAttrService: "auth"] as CFDictionary
        let status = SecItemUpdate(old.query as CFDictionary, changes)
        if status != errSecItemNotFound { try check(status) }
      }
      """)

  static let lostAccess: DefectPage = DefectPage(
    summary: "The new build is no longer allowed into the place that holds the secret",
    explanation: """
      An item belongs to the access group that it was added in. A build that drops that group, or \
      has another team prefix or bundle id, cannot see the item, and no code in it can change \
      that.
      """,
    advice: """
      keep the old group in the entitlements; before a change of team or bundle id, ship a build \
      that moves the secret to a group that both can use
      """,
    before: """
      // Entitled to: TEAMID0000.shared
      let old = KeychainItem(service: "legacy", group: "TEAMID0000.notes")

      func migrate() throws {
        try old.move(to: new)  // <- no longer one of the app's groups
      }
      """,
    after: """
      // Entitled to: TEAMID0000.shared, TEAMID0000.notes
      let old = KeychainItem(service: "legacy", group: "TEAMID0000.notes")

      func migrate() throws {
        try old.move(to: new)
      }
      """)

  static let missingGroup: DefectPage = DefectPage(
    summary: "The code names a group that is not in the entitlements",
    explanation: """
      A keychain call that names such a group fails with errSecMissingEntitlement (-34018). A \
      UserDefaults suite is quieter: it works, but stays private to the process, so no extension \
      sees it.
      """,
    advice: "add the group to the entitlements of the app and of each extension",
    before: """
      // Entitled to: TEAMID0000.notes
      let new = KeychainItem(service: "auth", group: "TEAMID0000.shared")

      func migrate() throws {
        try old.move(to: new)  // <- always -34018
      }
      """,
    after: """
      // Entitled to: TEAMID0000.notes, TEAMID0000.shared
      let new = KeychainItem(service: "auth", group: "TEAMID0000.shared")

      func migrate() throws {
        try old.move(to: new)
      }
      """)

  static let wrongDestination: DefectPage = DefectPage(
    summary: "The secret is moved, but not to what the scenario declares",
    explanation: """
      The new item has another name, group or protection than `to` gives. One of the two is \
      wrong. If it is the code, whatever else reads the item, such as an extension, will not find \
      it.
      """,
    advice: "write the new item as `to` declares it, or correct `to`",
    before: """
      // to: { service: auth, account: token }
      func migrate() throws {
        try old.move(to: KeychainItem(service: "auth", account: "Token"))  // <- not `to`
      }
      """,
    after: """
      func migrate() throws {
        try old.move(to: KeychainItem(service: "auth", account: "token"))
      }
      """)
}
