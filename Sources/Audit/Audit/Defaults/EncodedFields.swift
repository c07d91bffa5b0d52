import Masking
import SourceIndex

/// Looks inside the project's own Swift types, when an encoder or archiver turns one into data.
final class EncodedFields {
  private let project: Project
  /// The answer for each type that has been asked about.
  private var secrets: [String: String?] = [:]
  /// The members of each type, with the cases of its `CodingKeys`, by the type's name.
  private lazy var members: [String: [Symbol]] = project.files.filter(\.isSwift).reduce(into: [:]) {
    members, file in
    for declaration in file.outline.declarations where declaration.scope == nil {
      guard let owner = declaration.owners.last(where: { $0 != "CodingKeys" }) else { continue }
      members[owner, default: []].append(Symbol(file: file, declaration: declaration))
    }
  }

  /// How many variables, or types within types, are followed.
  private static let deepest: Int = 4
  private static let textTypes: Set<String> = ["String", "NSString", "Data", "NSData"]

  init(project: Project) {
    self.project = project
  }

  /// `Type.property`, when `value` is the encoded form of something that holds a secret.
  func secret(in value: Code) -> String? {
    guard let object = encodedObject(value, depth: 0) else { return nil }
    return typeNames(of: object, depth: 0).lazy.compactMap { self.secret(ofType: $0, depth: 0) }
      .first
  }

  private func encodedObject(_ value: Code, depth: Int) -> Code? {
    guard depth < Self.deepest, let reference = value.bare.reference else { return nil }
    if reference.name.hasPrefix("archivedData")
      || (reference.name == "encode" && reference.labels == [""])
    {
      return reference[0]
    }
    guard reference.arguments == nil, let symbol = project.symbol(for: reference) else {
      return nil
    }
    return encodedObject(symbol.file[symbol.declaration.value], depth: depth + 1)
  }

  /// Every name in an expression's type, so that `[String: Account]` gives `Account` too.
  private func typeNames(of object: Code, depth: Int) -> [String] {
    guard depth < Self.deepest, let reference = object.bare.reference else { return [] }
    if reference.name == "newValue", let property = object.file.function(around: reference.token) {
      return Self.names(in: object.file[property.type])
    }
    guard let symbol = project.symbol(for: reference) else {
      return project.typeName(of: object).map { [$0] } ?? []
    }
    return symbol.type.isEmpty
      ? typeNames(of: symbol.result, depth: depth + 1) : Self.names(in: symbol.type)
  }

  /// Without the outer part of `Outer.Inner`.
  private static func names(in type: Code) -> [String] {
    type.range.filter { type.file[$0].isWord && type.file[$0 + 1].text != "." }.map {
      type.file[$0].text
    }
  }

  private func secret(ofType type: String, depth: Int) -> String? {
    if let known = secrets[type] { return known }
    guard depth < Self.deepest else { return nil }
    // A type may hold itself.
    secrets[type] = .some(nil)
    var found: String?
    for property in encodedProperties(of: type) where found == nil {
      let (name, types) = (property.declaration.name, Self.names(in: property.type))
      let isText =
        types.isEmpty
        ? property.result.first.kind == .stringStart : types.allSatisfy(Self.textTypes.contains)
      if !isText {
        found = types.lazy.compactMap { self.secret(ofType: $0, depth: depth + 1) }.first
      } else if Sensitivity(of: name) == .secret {
        found = "\(type).\(name)"
      }
    }
    secrets[type] = found
    return found
  }

  /// The stored properties, less those that `CodingKeys` or `encode` leaves out.
  private func encodedProperties(of type: String) -> [Symbol] {
    let all = members[type] ?? []
    let own = all.filter { $0.declaration.owners.last == type }
    let stored = own.filter { member in
      let declaration = member.declaration
      return declaration.kind == .variable && declaration.body.isEmpty && !declaration.isStatic
    }
    // Two types of one name cannot be told apart.
    guard stored.allSatisfy({ $0.file === stored[0].file }),
      Set(stored.map(\.declaration.owners)).count == 1
    else { return [] }
    let encoder = own.first {
      $0.declaration.name == "encode" && [["to"], ["with"]].contains($0.declaration.labels)
    }
    let keys = all.filter {
      $0.declaration.kind == .enumCase && $0.declaration.owners.last == "CodingKeys"
    }
    let written = encoder.map { $0.file[$0.declaration.body].words } ?? keys.map(\.declaration.name)
    return encoder == nil && keys.isEmpty
      ? stored : stored.filter { written.contains($0.declaration.name) }
  }
}
