/// The pages on changing how an item is protected.
extension DefectPage {
  static let reprotectsByDeleting: DefectPage = DefectPage(
    summary: "An item is deleted in order to change its protection",
    explanation: """
      The protection class is not part of an item's primary key, so the old item and the new are \
      one and the same. To delete first leaves a moment with no copy. To add first gives a \
      duplicate, and the delete then takes the only item.
      """,
    advice: """
      the old item and the new are the same item, so delete nothing: give one SecItemUpdate the new \
      kSecAttrAccessible and the value. For an access control, go through a verified copy under \
      another account
      """,
    before: """
      func migrate() throws {
        guard !defaults.bool(forKey: "reprotected"), let token = try new.read() else { return }
        try new.delete()  // <- the only item
        try new.add(token)
        defaults.set(true, forKey: "reprotected")
      }
      """,
    after: """
      func migrate() throws {
        guard let token = try new.read() else { return }
        let changes: [CFString: Any] = [kSecAttrAccessible: new.accessible, kSecValueData: token]
        try check(SecItemUpdate(new.query as CFDictionary, changes as CFDictionary))
      }
      """)

  static let stricterProtection: DefectPage = DefectPage(
    summary: "A secret that is needed in the background can no longer be read there",
    explanation: """
      A fetch, a push or a background task mostly runs while the device is locked. The old item \
      could be read then. The one that this code saves cannot, so that work fails, or takes the \
      user to be signed out.
      """,
    advice: "save it as kSecAttrAccessibleAfterFirstUnlock, with no access control, as before",
    before: """
      // The old item is AfterFirstUnlock, and a background fetch reads it.
      let new = KeychainItem(service: "auth", accessible: kSecAttrAccessibleWhenUnlocked)

      func migrate() throws {
        try old.move(to: new)  // <- out of reach while the device is locked
      }
      """,
    after: """
      let new = KeychainItem(service: "auth", accessible: kSecAttrAccessibleAfterFirstUnlock)

      func migrate() throws {
        try old.move(to: new)
      }
      """)
}
