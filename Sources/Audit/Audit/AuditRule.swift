/// What the audit looks for. Raw values are the stable ids.
package enum AuditRule: String, CaseIterable, Codable, Sendable {
  case secretInDefaults = "secret-in-defaults"
  case pushTokenInDefaults = "push-token-in-defaults"
  case storedSecret = "stored-secret"
  case secretInConfiguration = "secret-in-configuration"
  case secretInSource = "secret-in-source"
  case deleteThenAdd = "delete-then-add"
  case ignoredStatus = "ignored-status"
  case accessibilityInLookup = "accessibility-in-lookup"
  case refusedQuery = "refused-query"
  case classWideDelete = "class-wide-delete"
  case accessibleAlways = "accessible-always"
  case badWaiver = "bad-waiver"

  package var id: String { rawValue }

  /// Warnings fail the audit only under `--strict`.
  package var isWarning: Bool { self == .pushTokenInDefaults || self == .badWaiver }

  /// The whole text for `keydrill explain`.
  package var explanation: String {
    let cited = references.isEmpty ? [] : ["References: " + references.joined(separator: ", ")]
    return (["\(id): \(summary)", meaning, "Fix: " + remedy] + cited).joined(separator: "\n\n")
  }

  package var summary: String {
    switch self {
    case .secretInDefaults: "a secret is written to UserDefaults"
    case .pushTokenInDefaults: "a push token is written to UserDefaults"
    case .storedSecret: "stored preferences hold a secret"
    case .secretInConfiguration: "a property list or xcconfig file holds a secret"
    case .secretInSource: "a string literal is a secret"
    case .deleteThenAdd: "a keychain item is deleted before its replacement is added"
    case .ignoredStatus: "the status of a keychain write is ignored"
    case .accessibilityInLookup: "a keychain lookup names an accessibility class"
    case .refusedQuery: "an update or a delete has a query that iOS refuses"
    case .classWideDelete: "a delete matches every keychain item of a class"
    case .accessibleAlways: "an item uses a deprecated Always accessibility class"
    case .badWaiver: "a waiver has no effect"
    }
  }

  package var meaning: String {
    switch self {
    case .secretInDefaults:
      "UserDefaults is a plain property list in the app's container. It goes into backups, and "
        + "anything that can read the container can read it."
    case .pushTokenInDefaults:
      "A push token grants nothing without the sender's own credentials, but it identifies the "
        + "device, and a restored backup carries a stale one to another device."
    case .storedSecret:
      "A value in these preferences has a sensitive key, or the shape of a credential, such as a "
        + "JSON Web Token or a PEM private key. Some build of the app has put it there."
    case .secretInConfiguration:
      "Info.plist and other property lists ship inside the app, with their build settings filled "
        + "in. Anyone who downloads the app can read them."
    case .secretInSource:
      "String literals can be read from the app's binary, and stay in the repository's history."
    case .deleteThenAdd:
      "Between the two calls no copy exists. If the app is killed there, or the device locks and "
        + "the add fails, the secret is gone."
    case .ignoredStatus:
      "A write fails when the device is locked, the item exists or an entitlement is missing. Code "
        + "that carries on believes that the secret is saved, and may remove the other copy."
    case .accessibilityInLookup:
      "Accessibility narrows a match but is not part of an item's identity. Once the class changes, "
        + "the lookup finds nothing and an add reports a duplicate."
    case .refusedQuery:
      "SecItemUpdate and SecItemDelete give errSecParam (-50) for a query with a kSecMatch key, and "
        + "SecItemUpdate for one that asks for a result. The item stays as it was, even after a "
        + "sign-out. This comes of sharing one query with a read."
    case .classWideDelete:
      "A query with no service, account or other name matches the items of every library in the "
        + "app and, in shared groups, those of other apps and extensions."
    case .accessibleAlways:
      "Items in the Always classes can be read without the passcode, even before the first unlock. "
        + "Apple deprecated them in iOS 12."
    case .badWaiver:
      "The comment gives no reason, names no rule that exists, or is not next to such a finding."
    }
  }

  package var remedy: String {
    switch self {
    case .secretInDefaults, .storedSecret:
      "keep it in the keychain, and gate the move with a scenario"
    case .pushTokenInDefaults: "ask the system for the token at each launch, or use the keychain"
    case .secretInConfiguration, .secretInSource:
      "revoke it and keep its successor on a server; waive a key that is meant to be public"
    case .deleteThenAdd: "call SecItemAdd, and SecItemUpdate when that reports errSecDuplicateItem"
    case .ignoredStatus: "compare the status with errSecSuccess, and pass a failure to the caller"
    case .accessibilityInLookup:
      "give kSecAttrAccessible only to SecItemAdd and to the attributes of SecItemUpdate"
    case .refusedQuery: "give kSecMatch and kSecReturn keys only to SecItemCopyMatching"
    case .classWideDelete: "add kSecAttrService or kSecAttrAccount to the query"
    case .accessibleAlways:
      "use kSecAttrAccessibleAfterFirstUnlockThisDeviceOnly or a stricter class"
    case .badWaiver: "write '// keydrill:allow RULE REASON' on the finding's line or the one above"
    }
  }

  /// MASWE ids carry their version, because 1.0 gave the earlier numbers new meanings.
  package var references: [String] {
    switch self {
    case .secretInDefaults, .pushTokenInDefaults:
      ["MASVS-STORAGE-1", "MASWE-0001 (v1.0)", "MASTG-TEST-0300", "CWE-312"]
    case .storedSecret:
      ["MASVS-STORAGE-1", "MASWE-0001 (v1.0)", "MASWE-0006 (v1.0)", "MASTG-TEST-0302", "CWE-312"]
    case .secretInConfiguration, .secretInSource:
      ["MASVS-STORAGE-1", "MASVS-CRYPTO-2", "MASWE-0003 (v1.0)", "MASTG-TEST-0213", "CWE-798"]
    case .deleteThenAdd, .accessibilityInLookup, .refusedQuery, .classWideDelete:
      ["MASVS-STORAGE-1"]
    case .ignoredStatus: ["MASVS-STORAGE-1", "CWE-252"]
    case .accessibleAlways:
      ["MASVS-STORAGE-1", "MASWE-0001 (v1.0)", "MASWE-0016 (v1.0)", "CWE-922"]
    case .badWaiver: []
    }
  }
}
