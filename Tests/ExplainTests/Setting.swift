import Drill

/// The scenario in which an example runs, and the code that its page leaves to the reader.
struct Setting {
  static let appGroup = "group.com.example"
  static let oldItem = "service: legacy, account: token, accessible: afterFirstUnlock"
  static let newItem = "service: auth, account: token, accessible: afterFirstUnlock"
  static let oldDefault = "defaults: token"

  static let sharedSupport = """
    import CryptoKit
    import Foundation

    final class Account: NSObject, NSSecureCoding {
      static let supportsSecureCoding = true
      let token: String
      init(token: String) { self.token = token }
      init?(coder: NSCoder) {
        guard let text = coder.decodeObject(of: NSString.self, forKey: "token") else { return nil }
        token = text as String
      }
      func encode(with coder: NSCoder) { coder.encode(token as NSString, forKey: "token") }
    }
    """

  var from = oldItem
  /// Nil when the secret stays where it is.
  var to: String? = newItem
  /// More keys for the secret, the old build, the new build and the top level.
  var secret = ""
  var oldBuild = ""
  var newBuild = ""
  var top = ""
  /// Members of the example's type. `oldBuild(_:)` stores the secret as the old build did.
  var support = ""

  static func inPlace(_ place: String = newItem, newBuild: String = "", support: String = "")
    -> Setting
  {
    Setting(from: place, to: nil, newBuild: newBuild, support: support)
  }

  func yaml(groups: Substring?) -> String {
    let destination = to.map { $0 == "auto" ? "to: auto, " : "to: { \($0) }, " } ?? ""
    return """
      secrets:
        token: { from: { \(from) }, \(destination)\(secret) }
      builds:
        - { id: "1", \(oldBuild) }
        - { id: "2", \(groups.map { "groups: [\($0)], " } ?? "")\(newBuild) }
      \(top)
      """
  }
}

private func oldBuild(_ body: String) -> String {
  "func oldBuild(_ token: Data) throws {\n\(body)\n}"
}

private let reader = "func loadToken() throws -> Data? { try new.read() }"
private let fileReader = "func loadToken() throws -> Data? { try Data(contentsOf: file) }"
private let sealedFile = """
  var file: URL { URL.documentsDirectory.appending(path: "vault") }
  func migrate() throws {
    guard let token = defaults.string(forKey: "token") else { return }
    let box = try ChaChaPoly.seal(Data(token.utf8), using: vaultKey())
    try box.combined.write(to: file, options: .atomic)
    if try loadToken() == Data(token.utf8) { defaults.removeObject(forKey: "token") }
  }
  func loadToken() throws -> Data? {
    try ChaChaPoly.open(.init(combined: Data(contentsOf: file)), using: vaultKey())
  }
  """

extension Defect {
  var setting: Setting {
    let synchronizable = Setting.oldItem + ", synchronizable: true"
    let groups = "groups: [TEAMID0000.shared, \(Setting.appGroup)]"
    let withWidget = groups + ", processes: { widget: { steps: [continue] } }"
    switch self {
    case .ignoredWriteStatus, .mangledValue, .unexpectedShape, .sourceLeft, .doneWhileLocked:
      return Setting(from: Setting.oldDefault)
    case .failedReadAsMissing, .errorAsAbsent, .appliedTwice: return .inPlace()
    case .replacesByDeleting, .saveHasNoEffect: return .inPlace(support: reader)
    case .overwritesNewer, .signOutLeavesCopy: return Setting(secret: "keep: true")
    case .truncatesFile: return .inPlace("file: Documents/session", support: fileReader)
    case .defaultsNotDurable: return Setting(to: "defaults: deviceID", secret: "keep: true")
    case .lockedLooksFresh:
      return .inPlace(
        support: oldBuild(#"try new.add(token); defaults.set(true, forKey: "hasLaunched")"#))
    case .flagNeverSet:
      return .inPlace(
        support: oldBuild(#"try new.add(token); defaults.set(1, forKey: "launchCount")"#))
    case .race: return Setting(oldBuild: groups, newBuild: withWidget)
    case .flagNotShared:
      let support = oldBuild(#"try new.add(token); flags.set(true, forKey: "hasLaunched")"#)
      return Setting(
        from: Setting.newItem, to: nil, oldBuild: groups, newBuild: withWidget, support: support)
    case .dropsUndeclared:
      return Setting(
        support: oldBuild(#"try old.add(token); try oldRefresh.add(Data("r3fresh-t0ken".utf8))"#))
    case .lostInEvent:
      return .inPlace(
        "service: auth, account: token", newBuild: "before: [restoreToNewDevice]",
        support: oldBuild("try signIn(token)") + "\n" + reader)
    case .purgeablePlace:
      return Setting(
        from: Setting.oldDefault, to: "auto",
        support: fileReader)
    case .keyLeftBehind:
      return Setting(from: Setting.oldDefault, to: "file: Documents/vault", support: sealedFile)
    case .breaksRollback: return Setting(secret: "keep: true", top: "rollback: true")
    case .staleContainerPath:
      let saving = """
        let file = URL.documentsDirectory.appending(path: "session")
        try token.write(to: file)
        defaults.set(file.path, forKey: "path")
        """
      return Setting(from: "file: Documents/session", support: oldBuild(saving))
    case .queryMisses: return .inPlace("service: auth, account: token, accessible: whenUnlocked")
    case .lostAccess: return Setting(oldBuild: "groups: [TEAMID0000.notes]")
    case .missingGroup:
      return Setting(
        to: Setting.newItem + ", group: TEAMID0000.shared", oldBuild: "groups: [TEAMID0000.notes]")
    case .cannotDecode:
      let json = #"["accessToken": String(decoding: token, as: UTF8.self)]"#
      return .inPlace(support: oldBuild("try new.add(JSONEncoder().encode(\(json)))"))
    case .cannotUnarchive:
      let archiving = """
        let archiver = NSKeyedArchiver(requiringSecureCoding: true)
        archiver.setClassName("Notes.Profile", for: Account.self)
        archiver.encode(Account(token: String(decoding: token, as: UTF8.self)), forKey: "root")
        archiver.finishEncoding()
        try new.add(archiver.encodedData)
        """
      return .inPlace(support: oldBuild(archiving))
    case .cannotDecrypt:
      let sealing = """
        let key = SymmetricKey(size: .bits256)
        try KeychainItem(service: "vault").add(key.withUnsafeBytes { Data($0) })
        try new.add(AES.GCM.seal(token, using: key).combined ?? Data())
        """
      return .inPlace(support: oldBuild(sealing))
    case .trustsMarker, .markerNotSet: return Setting(top: "marker: { key: migrated, value: true }")
    case .outlivesInstall:
      return Setting(
        from: Setting.newItem, to: nil, secret: "expect: gone", newBuild: "before: [reinstall]")
    case .weakerProtection:
      return Setting(
        from: "service: legacy, account: token, accessible: whenUnlocked",
        to: "service: auth, account: token")
    case .stricterProtection:
      return Setting(to: "service: auth, account: token", secret: "readInBackground: true")
    case .reprotectsByDeleting: return Setting(from: "service: auth, account: token")
    case .signOutErasesMarker:
      return Setting(support: "func save(_ token: Data) throws { try new.save(token) }")
    case .deletesSynced: return Setting(from: synchronizable)
    case .reformatsSynced: return Setting(from: synchronizable, to: "auto")
    default: return Setting()
    }
  }
}
