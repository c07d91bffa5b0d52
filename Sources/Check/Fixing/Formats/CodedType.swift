import Declarations
import SourceLexer
import SyntaxFacts

/// A `Codable` type, and the keys that it decodes.
struct CodedType {
  struct Field {
    let name: String
    let key: String
    /// As written, without the `?` of an optional. Nil if only the compiler knows it.
    let type: String?
    let isOptional: Bool
    /// Its initial value.
    let value: String?

    /// What stands for it in data that lacks it.
    var fallback: String? {
      guard let type, value == nil else { return value }
      if type.hasPrefix("[") { return type.contains(":") ? "[:]" : "[]" }
      return type.hasPrefix("Set<") ? "[]" : ["String": "\"\"", "Bool": "false", "Int": "0"][type]
    }
  }

  let entity: Entity
  private(set) var fields: [Field] = []
  /// Its own `CodingKeys` and `init(from:)`, where it has them.
  let codingKeys: Entity?
  let decoder: Entity?
  let hasInitializer: Bool
  /// Whether the compiler writes its `encode(to:)`, and so its `CodingKeys`.
  let synthesizesKeys: Bool

  init?(_ entity: Entity, in catalog: Catalog) {
    guard entity.isNominal, [.structure, .classOrActor].contains(entity.kind),
      catalog.isCodable(entity.path)
    else { return nil }
    self.entity = entity
    let members = catalog.members(ofType: entity.path)
    codingKeys = members.first { $0.name == "CodingKeys" }
    decoder = members.first {
      $0.kind == .initializer && $0.head.parameters?.map(\.label) == ["from"]
    }
    hasInitializer = entity.members.contains { $0.kind == .initializer }
    let encodes = !Set(catalog.ancestors(of: entity.path)).isDisjoint(with: [
      "Codable", "Encodable",
    ])
    synthesizesKeys = encodes && !members.contains { $0.title.hasSuffix(".encode(to:)") }
    let keys = codingKeys.map(Self.keys)
    for property in entity.members where property.isInstanceStorage && !property.has(.isLazy) {
      guard keys == nil || keys?[property.name] != nil else { continue }
      guard property.head.names.count == 1, !property.has(.hasCustomAttribute) else { return nil }
      fields += [Self.field(property, key: keys?[property.name] ?? property.name)].compactMap(
        \.self)
    }
  }

  /// By the name of each case.
  private static func keys(of codingKeys: Entity) -> [String: String] {
    var keys: [String: String] = [:]
    for member in codingKeys.members where member.kind == .enumCase {
      let source = member.file.lexed
      for index in member.file.tokens(in: member.range)
      where member.head.names.contains(source[index].text) {
        let raw = source[index + 1].text == "=" ? source.plainString(at: index + 2) : nil
        keys[source[index].text] = raw ?? source[index].text
      }
    }
    return keys
  }

  /// Nil for a constant with a value, which is never decoded.
  private static func field(_ property: Entity, key: String) -> Field? {
    let (file, detail) = (property.file, property.detail)
    let value = detail.values.first.map { file.text(of: $0.range) }
    guard value == nil || !file.hasText("let", at: detail.keywordOffset) else { return nil }
    let head = file.text(of: detail.keywordOffset..<property.range.upperBound)
    let written = head.prefixMatch(of: /[^:=]*:\s*([^={;]*[^={;\s])/).map { String($0.1) }
    let isOptional = written?.hasSuffix("?") == true || written?.hasSuffix("!") == true
    let type =
      written.map { isOptional ? String($0.dropLast()) : $0 } ?? value.flatMap(type(ofValue:))
    return Field(name: property.name, key: key, type: type, isOptional: isOptional, value: value)
  }

  private static func type(ofValue value: String) -> String? {
    if value == "true" || value == "false" { return "Bool" }
    if value.hasPrefix("\"") { return "String" }
    if Double(value) != nil { return Int(value) == nil ? "Double" : "Int" }
    return value.wholeMatch(of: /(\[.+\]|[A-Z][\w<>]*)(?:\(.*\)|\.\w+)/).map { String($0.1) }
  }
}
