import Basics
import Declarations
import SyntaxFacts
import Wire

/// Tells, from declarations, what a value must look like for some code to decode it.
struct ShapeReader {
  private static let mostShapes: Int = 12
  private static let deepestNesting: Int = 5
  /// In 2033, so that nothing which is planted has expired.
  private static let futureDate: Double = 1_020_000_000
  private static let systemShapes: [String: ValueShape] = [
    "String": .leaf(.text), "Data": .leaf(.data), "UUID": .leaf(.uuid), "URL": .leaf(.url),
    "Bool": .constant(.bool(false)), "Date": .constant(.date(futureDate)),
    "Set": .constant(.array([])), "Array": .constant(.array([])),
  ]
  private static let numbers: [String] = [
    "Int", "UInt", "Double", "Float", "CGFloat", "TimeInterval", "Decimal",
  ]

  private let resolver: Resolver
  private let entities: [Entity]
  private let usesSnakeCase: Bool
  private let usesDateText: Bool
  private var catalog: Catalog { resolver.catalog }

  /// `entities` are a migration and what it calls, the nearest first.
  init(_ resolver: Resolver, entities: [Entity]) {
    self.resolver = resolver
    self.entities = entities
    usesSnakeCase = entities.contains { $0.file.words.contains("convertFromSnakeCase") }
    usesDateText = entities.contains { $0.file.words.contains("iso8601") }
  }

  var shapes: [ValueShape] {
    Array(
      entities.flatMap { decoded(by: $0) + subscripted(by: $0) }.distinct.prefix(Self.mostShapes))
  }

  /// Each type that the code names and that can be decoded, also in a list if it is named in one.
  private func decoded(by entity: Entity) -> [ValueShape] {
    let source = entity.file.lexed
    return entity.file.tokens(in: entity.range).flatMap { index -> [ValueShape] in
      let word = source[index].text
      guard word.first?.isUppercase == true else { return [] }
      let path = word == "Self" ? entity.owner ?? "" : catalog.typeName(word, from: entity.owner)
      guard catalog.isCodable(path), let shape = shape(ofType: path, depth: 0), case .record = shape
      else { return [] }
      switch source[index - 1].text {
      case "[": return [.list(shape), shape]
      case ":" where source[index + 1].text == "]": return [.record([.init("key1", shape)]), shape]
      default: return [shape]
      }
    }
  }

  /// A dictionary with each key that the code looks up as `values["token"] as? String`.
  private func subscripted(by entity: Entity) -> [ValueShape] {
    let source = entity.file.lexed
    let indices = entity.file.tokens(in: entity.range)
    let fields = indices.compactMap { index -> ValueShape.Field? in
      guard source[index].text == "[", let key = source.plainString(at: index + 1),
        source.matches("]", "as", at: index + 4)
      else { return nil }
      let type = WrittenType.named(source[index + 7].text, arguments: [])
      return shape(of: type, in: entity.owner, depth: 1).map { ValueShape.Field(key, $0) }
    }
    guard fields.isEmpty else { return [.record(fields), .list(.record(fields))] }
    let hasTexts = indices.contains { source.matches("[", "String", ":", "String", "]", at: $0) }
    return hasTexts ? [.record([.init("key1", .leaf(.text))])] : []
  }

  private func shape(of type: WrittenType, in scope: String?, depth: Int) -> ValueShape? {
    guard depth <= Self.deepestNesting else { return nil }
    switch type {
    case .optional(let wrapped): return shape(of: wrapped, in: scope, depth: depth)
    case .array(let element):
      return shape(of: element, in: scope, depth: depth + 1).map(ValueShape.list)
        ?? .constant(.array([]))
    case .dictionary(let key, let value):
      // `Codable` writes a dictionary with any other key as a list of keys and values.
      guard key.name == "String" else { return .constant(.array([])) }
      return .record(
        shape(of: value, in: scope, depth: depth + 1).map { [.init("key1", $0)] } ?? [])
    case .named(let name, _):
      if name == "Date", usesDateText { return .constant(.text("2033-01-01T00:00:00Z")) }
      let isNumber = Self.numbers.contains(String(name.prefix(while: \.isLetter)))
      return shape(ofType: catalog.typeName(name, from: scope), depth: depth + 1)
        ?? Self.systemShapes[name] ?? (isNumber ? .constant(.integer(1)) : nil)
    case .function, .metatype, .other: return nil
    }
  }

  private func shape(ofType path: String, depth: Int) -> ValueShape? {
    guard let type = catalog.types[path]?.first else { return nil }
    if type.kind == .typeAlias {
      return type.detail.result.flatMap { shape(of: $0, in: type.owner, depth: depth + 1) }
    }
    guard type.kind != .enumeration else {
      guard let first = type.members.first(where: { $0.kind == .enumCase }) else { return nil }
      let raw = catalog.ancestors(of: path)
      if raw.contains("String") { return .constant(.text(Self.rawText(of: first.name, in: first))) }
      return raw.contains("Int")
        ? .constant(.integer(0)) : .record([.init(first.name, .record([]))])
    }
    let cases = catalog.members(ofType: path + ".CodingKeys").filter { $0.kind == .enumCase }
    let fields = properties(of: path).compactMap { name, written -> ValueShape.Field? in
      let key =
        cases.first { $0.head.names.contains(name) }.map { Self.rawText(of: name, in: $0) } ?? name
      return shape(of: written, in: path, depth: depth).map {
        ValueShape.Field(usesSnakeCase ? Self.snakeCase(key) : key, $0)
      }
    }
    return fields.isEmpty ? nil : .record(fields)
  }

  /// A hand-written `init(from:)` may read keys that no property has any more.
  private func properties(of path: String) -> [(name: String, type: WrittenType)] {
    let members = catalog.members(ofType: path)
    let decoded = members.filter { $0.kind == .initializer }.flatMap { decoder in
      let source = decoder.file.lexed
      return decoder.file.tokens(in: decoder.range).filter {
        source.matches(".", "self", ",", "forKey", ":", ".", at: $0)
      }
      .filter { source[$0 - 2].text == "(" }
      .map {
        (name: source[$0 + 6].text, type: WrittenType.named(source[$0 - 1].text, arguments: []))
      }
    }
    let stored = members.filter(\.isInstanceStorage).flatMap { property in
      property.head.names.map {
        (name: $0, type: property.detail.laterResults[$0] ?? type(of: property))
      }
    }
    return (decoded + stored).distinct(by: \.name)
  }

  private func type(of property: Entity) -> WrittenType {
    if let written = property.detail.result { return written }
    switch resolver.type(of: property) {
    case .own(let name), .foreign(let name): return .named(name, arguments: [])
    case .scope, .unknown: return .other
    }
  }

  /// The raw value of one of the cases that a declaration has, where that is text.
  private static func rawText(of name: String, in declaration: Entity) -> String {
    let source = declaration.file.lexed
    let index = declaration.file.tokens(in: declaration.range).first {
      source.matches(name, "=", at: $0)
    }
    return index.flatMap { source.plainString(at: $0 + 2) } ?? name
  }

  private static func snakeCase(_ name: String) -> String {
    name.map { $0.isUppercase ? "_" + $0.lowercased() : String($0) }.joined()
  }
}
