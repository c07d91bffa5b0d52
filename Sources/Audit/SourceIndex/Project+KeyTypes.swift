/// Types that exist to carry a key, as `struct Key { let value: String }` does.
extension Project {
  private static let keyTypeWords: [String] = ["Key", "Setting", "Pref", "Default"]
  private static let keyLabels: [String] = [
    "key", "name", "rawValue", "identifier", "id", "value", "string", "raw", "path", "",
  ]

  /// Whether the project declares `type`, and either names it for keys or gives it only a string.
  package func carriesKey(_ type: String) -> Bool {
    declaresType(type)
      && (Self.keyTypeWords.contains(where: type.contains) || stringWrappers.contains(type))
  }

  /// Whether a name is that of the stored string in which `type` carries its key.
  package func isKeyProperty(_ name: String, of type: String) -> Bool {
    guard carriesKey(type) else { return false }
    let isStoredString = symbols(named: name).contains {
      $0.declaration.owners.last == type && Self.isBareString($0)
    }
    return isStoredString
      && (Self.keyLabels.contains(name) || name.hasSuffix("Key") || stringWrappers.contains(type))
  }

  /// The argument that gives the key, in a call that makes such a type.
  static func keyArgument(of call: Reference) -> Code? {
    keyLabels.lazy.compactMap { call[$0] }.first { $0.first.kind == .stringStart } ?? call[0]
  }

  /// The types whose one stored instance property is a string.
  static func stringWrappers(in files: [IndexedFile]) -> Set<String> {
    var isWrapper: [String: Bool] = [:]
    for file in files where file.isSwift {
      for declaration in file.outline.declarations
      where declaration.scope == nil && declaration.kind == .variable && declaration.body.isEmpty {
        guard let owner = declaration.owners.last, !declaration.isStatic else { continue }
        isWrapper[owner] =
          isWrapper[owner] == nil && isBareString(Symbol(file: file, declaration: declaration))
      }
    }
    return Set(isWrapper.filter(\.value).keys)
  }

  private static func isBareString(_ property: Symbol) -> Bool {
    property.declaration.value.isEmpty && property.declaration.body.isEmpty
      && ["String", "NSString", "StaticString"].contains(property.type.spelling)
  }
}
