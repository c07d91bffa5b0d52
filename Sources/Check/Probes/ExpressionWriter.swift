import Declarations
import SyntaxFacts

/// Writes Swift that makes a value of a type. Each text in it is a hole, to be filled when it runs.
final class ExpressionWriter {
  static let deepestValue: Int = 5
  private static let fuelForOneCall: Int = 120
  private static let mostCases: Int = 12
  private static let smallNumbers: Set<String> = ["Int8", "UInt8"]
  private static let numbers: Set<String> = [
    "Int", "Int16", "Int32", "Int64", "UInt", "UInt16", "UInt32", "UInt64", "Double", "Float",
    "TimeInterval", "Decimal", "NSNumber", "CGFloat",
  ]
  private static let texts: Set<String> = ["String", "Any", "Codable", "Encodable", "AnyHashable"]
  private static let constants: [String: String] = [
    "UserDefaults": "UserDefaults.standard",
    "FileManager": "FileManager.default", "Bundle": "Bundle.main",
    "URLSession": "URLSession.shared",
    "NotificationCenter": "NotificationCenter.default", "JSONEncoder": "JSONEncoder()",
    "JSONDecoder": "JSONDecoder()", "DispatchQueue": "DispatchQueue(label: \"probe\")",
    "LAContext": "LAContext()", "UIApplication": "UIApplication.shared", "Locale": "Locale.current",
    "ProcessInfo": "ProcessInfo.processInfo",
  ]

  let code: StorageCode
  private let successor: Catalog?
  /// The types whose instances are being written, which cannot be needed for themselves.
  var typesInProgress: Set<String> = []
  var spares: Set<String> = []
  /// The call whose arguments stand for a function's parameters, where one of several is meant.
  var chosenCall: (callee: Entity, caller: Entity, mention: Mention)?
  /// Which case a made-up enum gets in code that is lifted, and how many the largest has.
  var chosenCase: Int = 0
  var caseCount: Int = 1
  var variation: Variation = .usual
  /// How many more instances it may write. One object can need a whole app's worth of others.
  var fuel: Int = ExpressionWriter.fuelForOneCall
  /// The static and global properties, by the app's type that they hold.
  private(set) lazy var singletons: [String: [Entity]] = findSingletons()
  private lazy var decodesWebTokens: Bool = catalog.files.contains { file, _ in
    !file.words.isDisjoint(with: ["decodeJWT", "JWTDecode", "parseJWT", "decodeJwt"])
  }

  var catalog: Catalog { code.catalog }
  var resolver: Resolver { code.resolver }

  init(_ code: StorageCode, successor: Catalog? = nil) {
    self.code = code
    self.successor = successor
  }

  func refuel() { fuel = Self.fuelForOneCall }

  /// The likeliest first. An enum has one for each case. Empty if none can be written.
  func values(of type: WrittenType, named name: String, in scope: Entity, depth: Int = 0)
    -> [String]
  {
    guard depth <= Self.deepestValue else { return [] }
    func first(of type: WrittenType) -> String? {
      values(of: type, named: name, in: scope, depth: depth + 1).first
    }
    switch type {
    case .optional(let wrapped):
      // Only its caller knows what a generic value holds.
      guard depth == 0 || !isGeneric(wrapped.name, in: scope) else { return ["nil"] }
      guard depth == 0 || !variation.leavesOutOptionals else { return ["nil"] }
      let filled = values(of: wrapped, named: name, in: scope, depth: depth + 1)
      return filled.isEmpty ? ["nil"] : filled
    case .array(let element): return ["[\(first(of: element) ?? "")]"]
    case .dictionary(let key, let value):
      guard key.name == "String", let value = first(of: value) else { return ["[:]"] }
      return ["[\"key\": \(value)]"]
    case .function(let parameters, let givesValue):
      let names = parameters.map { _ in "_" }.joined(separator: ", ")
      return givesValue ? [] : [parameters.isEmpty ? "{}" : "{ \(names) in }"]
    case .named("Set", let arguments), .named("Array", let arguments):
      return ["[\(arguments.first.flatMap(first) ?? "")]"]
    case .named(let written, _):
      return values(ofNamed: written, named: name, in: scope, depth: depth)
    case .metatype(let base):
      let path = catalog.typeName(base.name ?? "", from: scope.owner)
      let types = catalog.types[path]?.first?.kind == .protocolType ? conformers(of: path) : [path]
      return types.filter(catalog.declares).map { spelling(ofType: $0) + ".self" }
    case .other: return []
    }
  }

  /// The value that lifted code gets for a type.
  func chosen(among values: [String], of type: WrittenType, in scope: Entity) -> String? {
    guard isChoice(type, in: scope), type.name != "Bool", !values.isEmpty else {
      return values.first
    }
    caseCount = max(caseCount, values.count)
    return values[min(chosenCase, values.count - 1)]
  }

  /// The arguments of a call, one list for each case of the first enum or flag among them.
  /// `given` has the first word on each.
  func argumentLists(
    for parameters: [ParameterDetail], of scope: Entity, prefix: String = "", depth: Int = 0,
    given: (ParameterDetail) -> String? = { _ in nil }
  ) -> [String] {
    var lists: [[String]] = [[]]
    for parameter in parameters {
      var choices = given(parameter).map { [$0] } ?? []
      if choices.isEmpty, parameter.defaultValue != nil, !isWorthFilling(parameter, of: scope) {
        continue
      }
      if choices.isEmpty {
        choices = values(
          of: parameter.type, named: prefix + parameter.name, in: scope, depth: depth)
      }
      if choices.isEmpty, parameter.defaultValue != nil { continue }
      let label = parameter.label == "_" ? "" : parameter.label + ": "
      let isOwnChoice = depth == 0 && isChoice(parameter.type, in: scope)
      let varies =
        lists.count == 1 && (isOwnChoice || (depth <= 2 && holdsKey(parameter.type, in: scope)))
      lists = lists.flatMap { list in
        choices.prefix(varies ? Self.mostCases : 1).map { list + [label + $0] }
      }
    }
    return lists.map { $0.joined(separator: ", ") }
  }

  /// A type's name as code outside its type and module spells it.
  func spelling(ofType path: String, module: String? = nil) -> String {
    let outermost = String(path.prefix { $0 != "." })
    let modules = Set(catalog.types[outermost, default: []].map(\.file.module))
    let own = catalog.types[path]?.sorted { !$0.file.isDependency && $1.file.isDependency }
    guard modules.count > 1, let module = module ?? own?.first?.file.module,
      catalog.types[module] == nil
    else { return path }
    return module + "." + path
  }

  /// How to name a static or global declaration from outside.
  func spelling(ofStatic entity: Entity) -> String {
    guard let owner = entity.owner else { return entity.name }
    // A protocol's statics can only be used through a type that adopts it.
    let adopter =
      catalog.types[owner]?.first?.kind == .protocolType ? conformers(of: owner).first : nil
    return
      (adopter.map { spelling(ofType: $0) } ?? spelling(ofType: owner, module: entity.file.module))
      + "." + entity.name
  }

  /// The written type of a property, or the one that its initial value plainly has.
  func type(ofProperty property: Entity) -> WrittenType? {
    if let written = property.detail.result { return written }
    switch resolver.type(of: property) {
    case .own(let name), .foreign(let name): return .named(name, arguments: [])
    case .scope, .unknown: return nil
    }
  }

  /// A default is the app's own choice, unless it leaves a value out or makes up an id.
  private func isWorthFilling(_ parameter: ParameterDetail, of scope: Entity) -> Bool {
    let text = parameter.defaultValue.map(scope.file.text) ?? ""
    let isOfData = scope.owner.map(isData) == true
    let isBlank = ["nil", "\"\""].contains(text) && (isOfData || !code.graph.contains(scope))
    return (isBlank && !parameter.type.isFunction) || text.hasPrefix("UUID()")
      || parameter.type.name == "UUID"
  }

  /// Whether it is an enum of keys, or a structure with one.
  func holdsKey(_ type: WrittenType, in scope: Entity) -> Bool {
    let path = catalog.typeName(type.name ?? "", from: scope.owner)
    let fields = catalog.types[path]?.first?.kind == .structure ? catalog.members(ofType: path) : []
    let held = fields.filter(\.isInstanceStorage).compactMap(\.detail.result?.name)
    return ([path] + held.map { catalog.typeName($0, from: path) }).contains(
      where: code.wrappers.keyEnums.contains)
  }

  private func isGeneric(_ name: String?, in scope: Entity) -> Bool {
    sequence(first: scope, next: \.parent).flatMap(\.detail.genericParameters).contains(name ?? "")
  }

  func isChoice(_ type: WrittenType, in scope: Entity) -> Bool {
    guard let name = type.name else { return false }
    let declared = catalog.types[catalog.typeName(name, from: scope.owner)]?.first
    return name == "Bool" || declared?.kind == .enumeration
  }

  private func values(ofNamed written: String, named name: String, in scope: Entity, depth: Int)
    -> [String]
  {
    let text = Hole.named(name)
    if isGeneric(written, in: scope) { return [text] }
    let path =
      written == "Self"
      ? scope.owner ?? ""
      : catalog.typeName(written, from: scope.isNominal ? scope.path : scope.owner)
    if let declared = catalog.types[path]?.first {
      if declared.kind == .typeAlias {
        return declared.detail.result.map {
          values(of: $0, named: name, in: declared, depth: depth + 1)
        } ?? []
      }
      guard declared.kind != .enumeration else {
        return cases(of: declared, named: name, depth: depth)
      }
      return instances(of: path, named: name, depth: depth + 1)
    }
    if path == "String", isWebToken(name) { return ["KeydrillProbe.webToken(\(text))"] }
    if Self.texts.contains(path) { return [text] }
    if Self.numbers.contains(path) { return [variation.number(ofType: path)] }
    if Self.smallNumbers.contains(path) { return ["1"] }
    switch path {
    case "Bool": return variation.flags
    case "Date": return [variation.date]
    case "Data": return ["Data(\(variation.bytes(of: text)))"]
    case "NSData": return ["NSData(data: Data(\(variation.bytes(of: text))))"]
    case "UUID": return ["KeydrillProbe.uuid(\(text))"]
    case "URL": return ["KeydrillProbe.url(\(text))"]
    case "SymmetricKey": return ["SymmetricKey(data: Data(\(text).utf8))"]
    default: return Self.constants[path].map { [$0] } ?? []
    }
  }

  /// Code that takes a JSON Web Token apart refuses any other text.
  private func isWebToken(_ name: String) -> Bool {
    let own = name.split(separator: ".").last?.lowercased() ?? ""
    return (own.contains("jwt") || own == "idtoken") && decodesWebTokens
  }

  private func cases(of type: Entity, named name: String, depth: Int) -> [String] {
    let start = spelling(ofType: type.path) + "."
    let all = type.members.filter { $0.kind == .enumCase }.flatMap { declared in
      declared.head.names.map { (declared, $0) }
    }
    // One value is drilled, so it has the case that the update is likeliest not to decode.
    let later = successor.flatMap { CodedCases(of: type.path, in: $0) }
    let retired = later.flatMap {
      CodedCases(of: type.path, in: catalog)?.retired(in: $0).first?.name
    }
    let ordered = all.filter { $1 == retired } + all.filter { $1 != retired }
    let isOfKeys = code.wrappers.keyEnums.contains(type.path)
    return (isOfKeys ? ordered : variation.ordering(ordered)).prefix(Self.mostCases).compactMap {
      declared, own in
      guard let payload = declared.detail.payloads[own] else { return start + own }
      let lists = argumentLists(for: payload, of: declared, prefix: name + ".", depth: depth + 2)
      return lists.first.map { "\(start)\(own)(\($0))" }
    }
  }

  private func findSingletons() -> [String: [Entity]] {
    var found: [String: [Entity]] = [:]
    for entity in catalog.files.flatMap(\.entities).flatMap(\.leaves)
    where entity.kind == .property && (entity.has(.isStatic) || entity.parent == nil) {
      guard entity.parent?.kind != .protocolType, case .own(let type) = resolver.type(of: entity)
      else { continue }
      found[type, default: []].append(entity)
    }
    return found
  }
}
