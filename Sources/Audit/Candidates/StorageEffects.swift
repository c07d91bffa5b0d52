import SourceIndex
import SourceLexer

/// What a piece of code may do to storage, as far as its names tell.
struct StorageEffects: OptionSet, Hashable {
  static let readsKeychain: StorageEffects = StorageEffects(rawValue: 1 << 0)
  static let writesKeychain: StorageEffects = StorageEffects(rawValue: 1 << 1)
  static let deletesKeychain: StorageEffects = StorageEffects(rawValue: 1 << 2)
  /// UserDefaults or a file.
  static let readsElsewhere: StorageEffects = StorageEffects(rawValue: 1 << 3)
  static let writesElsewhere: StorageEffects = StorageEffects(rawValue: 1 << 4)
  static let deletesElsewhere: StorageEffects = StorageEffects(rawValue: 1 << 5)

  static let keychain: StorageEffects = [readsKeychain, writesKeychain, deletesKeychain]
  static let reads: StorageEffects = [readsKeychain, readsElsewhere]
  static let writes: StorageEffects = [writesKeychain, writesElsewhere]

  let rawValue: Int

  func overlaps(_ other: StorageEffects) -> Bool { !isDisjoint(with: other) }
}

extension StorageEffects {
  private static let systemCalls: [String: StorageEffects] = [
    "SecItemCopyMatching": readsKeychain, "SecItemAdd": writesKeychain,
    "SecItemUpdate": writesKeychain, "SecItemDelete": deletesKeychain,
    "removeObject": deletesElsewhere, "removePersistentDomain": deletesElsewhere,
    "removeItem": deletesElsewhere,
  ]
  private static let defaultsGetters: Set<String> = [
    "string", "data", "object", "value", "array", "dictionary", "stringArray", "bool", "integer",
    "url",
  ]
  private static let deleting: [String] = ["delete", "remove", "clear", "reset", "wipe"]
  private static let writing: [String] = [
    "set", "save", "add", "store", "update", "write", "put", "create",
  ]

  /// The effects of the name at a token, if it is Apple's, or that of a keychain library whose
  /// source may be absent.
  init(ofTokenAt index: Int, in file: IndexedFile) {
    let (name, next) = (file[index].text, file[index + 1].text)
    if next == "[", Self.namesKeychain(name) {
      let assigned = file.assignedValue(after: file.source.partner(of: index + 1))
      self = assigned.map { $0 == "nil" ? .deletesKeychain : .writesKeychain } ?? .readsKeychain
    } else if next != "(" || file[index - 1].text == "func" {
      self = []
    } else if file[index - 1].text == ".",
      Reference(file: file, token: index).base?.words.contains(where: Self.namesKeychain) == true
    {
      self = Self.ofLibraryCall(name)
    } else {
      self = Self.systemCalls[name] ?? Self.ofFoundationCall(at: index, in: file)
    }
  }

  /// For a property wrapper: what reading the property does, and what assigning it does.
  static func ofWrapper(_ attribute: String) -> (get: StorageEffects, set: StorageEffects)? {
    if namesKeychain(attribute) || attribute.contains("Secure") {
      return (readsKeychain, writesKeychain)
    }
    let isDefaults = ["Default", "Storage", "Setting", "Preference"].contains(
      where: attribute.contains)
    return isDefaults ? (readsElsewhere, writesElsewhere) : nil
  }

  private static func namesKeychain(_ word: String) -> Bool {
    guard word.utf8.count >= 5 else { return false }
    let lowered = word.lowercased()
    return ["keychain", "valet", "locksmith"].contains(where: lowered.contains)
  }

  private static func ofLibraryCall(_ name: String) -> StorageEffects {
    if deleting.contains(where: name.hasPrefix) { return deletesKeychain }
    if name.hasPrefix("migrat") { return keychain }
    return writing.contains(where: name.hasPrefix) ? writesKeychain : readsKeychain
  }

  private static func ofFoundationCall(at index: Int, in file: IndexedFile) -> StorageEffects {
    let (name, label) = (file[index].text, file[index + 2].text)
    if label == "forKey" { return defaultsGetters.contains(name) ? readsElsewhere : [] }
    if label.hasPrefix("contentsOf") {
      return name.first?.isUppercase == true ? readsElsewhere : []
    }
    if name == "write", label.hasPrefix("to") { return writesElsewhere }
    guard name == "set" || name == "setValue",
      Reference(file: file, token: index).labels.last == "forKey"
    else { return [] }
    return label == "nil" ? deletesElsewhere : writesElsewhere
  }
}

extension IndexedFile {
  /// The first token of what is assigned to the expression that ends at `index`, if anything is.
  func assignedValue(after index: Int) -> String? {
    self[index + 1].text == "=" ? self[index + 2].text : nil
  }
}
