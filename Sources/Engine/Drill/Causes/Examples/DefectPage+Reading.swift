/// The pages on values that are found and cannot be used.
extension DefectPage {
  static let cannotDecode: DefectPage = DefectPage(
    summary: "The new build finds the value, and cannot decode it",
    explanation: """
      A property was renamed, added with no default or given another type, or the encoding \
      changed. What the old build wrote is still there, and no longer fits.
      """,
    advice: """
      the value is found but does not decode: keep reading the old format, with its field names, \
      until every value has been converted
      """,
    before: """
      // The old build stored {"accessToken": "…"}.
      struct Session: Decodable { let token: String }

      func loadToken() throws -> String? {
        guard let data = try new.read() else { return nil }
        return try JSONDecoder().decode(Session.self, from: data).token  // <- has no "token"
      }
      """,
    after: """
      struct Session: Decodable {
        enum CodingKeys: String, CodingKey { case token = "accessToken" }
        let token: String
      }

      func loadToken() throws -> String? {
        guard let data = try new.read() else { return nil }
        return try JSONDecoder().decode(Session.self, from: data).token
      }
      """)

  static let cannotUnarchive: DefectPage = DefectPage(
    summary: "The new build finds a keyed archive, and cannot open it",
    explanation: """
      NSKeyedArchiver records a Swift class as Module.Class. Renaming the class or the target, or \
      moving the class into a package, changes that name, and the old archive no longer opens. \
      Nor does it when `init(coder:)` insists on a key that the old build did not write.
      """,
    advice: """
      the archive is found but does not open: accept the coding keys that the old build wrote, \
      and map each old Module.Class name with `setClass(_:forClassName:)`
      """,
    before: """
      // The class was Notes.Profile in the old build, and is now Account.
      func loadToken() throws -> String? {
        guard let data = try new.read() else { return nil }  // <- names Notes.Profile
        let unarchiver = try NSKeyedUnarchiver(forReadingFrom: data)
        unarchiver.decodingFailurePolicy = .setErrorAndReturn
        return unarchiver.decodeObject(of: Account.self, forKey: "root")?.token
      }
      """,
    after: """
      func loadToken() throws -> String? {
        guard let data = try new.read() else { return nil }
        let unarchiver = try NSKeyedUnarchiver(forReadingFrom: data)
        unarchiver.decodingFailurePolicy = .setErrorAndReturn
        unarchiver.setClass(Account.self, forClassName: "Notes.Profile")
        return unarchiver.decodeObject(of: Account.self, forKey: "root")?.token
      }
      """)

  static let cannotDecrypt: DefectPage = DefectPage(
    summary: "The new build finds the ciphertext, and cannot decrypt it",
    explanation: """
      The cipher or the key is no longer the one that sealed the value. A key that is derived \
      from `hashValue`, a container's path or `identifierForVendor` changes with no change to the \
      code, since those do.
      """,
    advice: """
      the ciphertext is found but does not open: keep the old cipher and key until it has been \
      converted, and derive no key from `hashValue`, a path or `identifierForVendor`
      """,
    before: """
      // The old build sealed it with AES-GCM.
      func loadToken() throws -> Data? {
        guard let key = try KeychainItem(service: "vault").read() else { return nil }
        guard let box = try new.read() else { return nil }  // <- not ChaChaPoly
        return try ChaChaPoly.open(.init(combined: box), using: SymmetricKey(data: key))
      }
      """,
    after: """
      func loadToken() throws -> Data? {
        guard let data = try KeychainItem(service: "vault").read() else { return nil }
        guard let box = try new.read() else { return nil }
        let key = SymmetricKey(data: data)
        return try (try? ChaChaPoly.open(.init(combined: box), using: key))
          ?? AES.GCM.open(.init(combined: box), using: key)
      }
      """)

  static let errorAsAbsent: DefectPage = DefectPage(
    summary: """
      The app's reader says "nothing stored" when it could not tell
      """,
    explanation: """
      The reader gives nil both for a user who is signed out and for a read that failed, as one \
      does on a locked device. Its caller cannot tell them apart, and shows the sign-in screen or \
      starts a new account.
      """,
    advice: "return nil only for errSecItemNotFound on an unlocked device, and otherwise throw",
    before: """
      func loadToken() -> Data? {
        try? new.read()  // <- nil for every failure
      }
      """,
    after: """
      func loadToken() throws -> Data? {
        try new.read()
      }
      """)
}
