import Discovery
import SourceIndex
import SourceLexer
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
  ]
  private static let numbers: [String] = [
    "Int", "UInt", "Double", "Float", "CGFloat", "TimeInterval", "Decimal",
  ]

  private let code: CodeBase
  private let routines: [Routine]
  private let usesSnakeCase: Bool
  private let usesDateText: Bool

  /// `routines` are a migration and what it calls, the nearest first.
  init(code: CodeBase, routines: [Routine]) {
    self.code = code
    self.routines = routines
    let files = Dictionary(routines.map { ($0.file.path, $0.file) }) { first, _ in first }.values
    func mention(_ word: String) -> Bool {
      files.contains { $0.source.tokens.contains { $0.text == word } }
    }
    usesSnakeCase = mention("convertFromSnakeCase")
    usesDateText = mention("iso8601")
  }

  var shapes: [ValueShape] {
    var seen: Set<ValueShape> = []
    let all = routines.flatMap { decoded(by: $0) + subscripted(by: $0) }
    return Array(all.filter { seen.insert($0).inserted }.prefix(Self.mostShapes))
  }

  /// Each type that the routine names and that can be decoded, in the collection that it is named in.
  private func decoded(by routine: Routine) -> [ValueShape] {
    let file = routine.file
    let start = routine.symbol.declaration.token
    return (start..<max(start, routine.body.upperBound)).flatMap { index -> [ValueShape] in
      let token = file[index]
      if token.text == "[", file[index + 1].text.first?.isUppercase == true,
        file.source.matches(".", "self", at: file.source.index(skipping: index))
      {
        let type = file[index..<file.source.index(skipping: index)]
        return [shape(of: type, near: routine.symbol, depth: 0)].compactMap(\.self)
      }
      let name = token.text == "Self" ? routine.owners.last ?? "" : token.text
      guard name.first?.isUppercase == true,
        let type = code.type(named: name, near: routine.symbol),
        !code.project.lineage(of: name).isDisjoint(with: ["Codable", "Decodable"]),
        let shape = shape(of: type, depth: 0), case .record = shape
      else { return [] }
      return file[index - 1].text == "[" ? [.list(shape), shape] : [shape]
    }
  }

  /// A dictionary with each key that the routine looks up as `values["token"] as? String`.
  private func subscripted(by routine: Routine) -> [ValueShape] {
    let file = routine.file
    let fields = routine.body.compactMap { index -> ValueShape.Field? in
      guard file[index].text == "[", let key = file.source.plainString(at: index + 1),
        file.source.matches("]", "as", at: index + 4)
      else { return nil }
      let type = file[index + 7..<file.source.index(skipping: index + 7)]
      return shape(of: type, near: routine.symbol, depth: 1).map { ValueShape.Field(key, $0) }
    }
    let castsToDictionary = routine.body.contains {
      file.source.matches("[", "String", ":", "String", "]", at: $0)
    }
    let anyKey: [ValueShape] = castsToDictionary ? [.record([.init("key1", .leaf(.text))])] : []
    return fields.isEmpty ? anyKey : [.record(fields), .list(.record(fields))]
  }

  private func shape(of type: Code, near symbol: Symbol, depth: Int) -> ValueShape? {
    guard depth <= Self.deepestNesting else { return nil }
    if type.first.text == "[" {
      let start = type.range.lowerBound
      let parts = type.file[start + 1..<max(start + 1, type.file.source.partner(of: start))].split(
        at: ":")
      let element = parts.last.flatMap { shape(of: $0, near: symbol, depth: depth + 1) }
      guard parts.count > 1 else { return element.map(ValueShape.list) ?? .constant(.array([])) }
      // `Codable` writes a dictionary with any other key as a list of keys and values.
      guard parts[0].spelling == "String" else { return .constant(.array([])) }
      return .record(element.map { [.init("key1", $0)] } ?? [])
    }
    guard let name = Project.name(ofType: type) else { return nil }
    if name == "Set" || name == "Array" { return .constant(.array([])) }
    if name == "Date", usesDateText { return .constant(.text("2033-01-01T00:00:00Z")) }
    if let declared = code.type(named: name, near: symbol) {
      return shape(of: declared, depth: depth + 1)
    }
    let meanings = code.project.lineage(of: name).sorted()
    if let known = Self.systemShapes[name] ?? meanings.compactMap({ Self.systemShapes[$0] }).first {
      return known
    }
    let isNumber = Self.numbers.contains(String(name.prefix(while: \.isLetter)))
    return isNumber ? .constant(.integer(1)) : nil
  }

  private func shape(of type: DeclaredType, depth: Int) -> ValueShape? {
    let members = code.members(of: type).map(Routine.init)
    guard type.kind != .enumeration else {
      guard let first = members.first(where: { $0.symbol.declaration.kind == .enumCase }) else {
        return nil
      }
      if type.outline.inherits.contains("String") { return .constant(.text(first.rawText)) }
      guard type.outline.inherits.contains("Int") else {
        return .record([.init(first.name, .record([]))])
      }
      return .constant(.integer(Int64(first.symbol.result.spelling) ?? 0))
    }
    let keys = members.first.flatMap { code.type(named: "CodingKeys", near: $0.symbol) }
      .flatMap {
        $0.path == type.path + ["CodingKeys"] ? code.members(of: $0).map(Routine.init) : nil
      }
    var types = members.filter(\.isStored).map { ($0.name, $0.declaredOrLiteralType, $0.symbol) }
    // A hand-written `init(from:)` may read keys that no property has any more.
    for decoder in members where decoder.isInitializer {
      for call in ["decode", "decodeIfPresent"].flatMap(decoder.file.calls)
      where decoder.body.contains(call.token) {
        guard let key = call["forKey"]?.last.text, let type = call[0] else { continue }
        types.removeAll { $0.0 == key }
        types.append((key, .written(decoder.file[type.range.dropLast(2)]), decoder.symbol))
      }
    }
    let fields = types.compactMap { name, type, symbol -> ValueShape.Field? in
      let key = keys?.first { $0.name == name }?.rawText ?? name
      let shape: ValueShape? =
        switch type {
        case .written(let code): self.shape(of: code, near: symbol, depth: depth)
        case .literal(let shape): shape
        }
      return shape.map { ValueShape.Field(usesSnakeCase ? Self.snakeCase(key) : key, $0) }
    }
    return fields.isEmpty ? nil : .record(fields)
  }

  private static func snakeCase(_ name: String) -> String {
    name.map { $0.isUppercase ? "_" + $0.lowercased() : String($0) }.joined()
  }
}

/// How a property's type is known.
private enum PropertyType {
  case written(Code)
  case literal(ValueShape)
}

extension Routine {
  /// An enum case's raw value, where that is text.
  fileprivate var rawText: String {
    let value = symbol.declaration.value
    return (value.isEmpty ? nil : file.source.plainString(at: value.lowerBound)) ?? name
  }

  fileprivate var declaredOrLiteralType: PropertyType {
    guard symbol.type.isEmpty else { return .written(symbol.type) }
    let first = symbol.result.first
    if first.kind == .stringStart { return .literal(.leaf(.text)) }
    if first.kind == .number { return .literal(.constant(.integer(1))) }
    if ["true", "false"].contains(first.text) {
      return .literal(.constant(.bool(first.text == "true")))
    }
    // As in `UUID()` and `[Account]()`.
    let start = symbol.declaration.value.lowerBound
    return .written(file[start..<file.source.index(skipping: start)])
  }
}
