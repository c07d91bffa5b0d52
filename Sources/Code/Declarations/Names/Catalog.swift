import Basics
import Staging
import SyntaxFacts

/// Every declaration of the app and its libraries, by name.
package final class Catalog {
  private static let smallAppBytes: Int = 120_000

  /// Each after those that it imports.
  package let modules: [String]
  package private(set) var files: [(file: CatalogFile, entities: [Entity])] = []
  /// Those outside any type.
  package private(set) var globals: [String: [Entity]] = [:]
  /// Those inside a type or an extension, by their own name.
  package private(set) var members: [String: [Entity]] = [:]
  /// The declarations and extensions of each type, by its dotted name.
  package private(set) var groups: [String: [Entity]] = [:]
  /// Types and aliases by dotted name. Two modules may use one name.
  package private(set) var types: [String: [Entity]] = [:]
  package private(set) var byKey: [UInt64: Entity] = [:]
  /// Changes with any signature or import of the app's, and not with a body.
  package private(set) var interfaceHash: UInt64 = 0
  /// Every module that some file imports.
  package private(set) var imported: Set<String> = []
  /// For each module, itself and all that it imports, directly or not.
  private var visible: [String: Set<String>] = [:]
  /// The modules that have a type of their own name, which then hides the module.
  private let namesakes: Set<String>
  private var subtypes: [String: [String]] = [:]
  private var knownAncestors: [String: [String]] = [:]
  private var knownMembers: [[String]: [Entity]] = [:]
  private var knownFamilies: [String: Set<String>] = [:]

  /// Each module comes after those that it imports.
  package init(_ given: [OutlinedModule]) {
    modules = given.filter { !$0.files.isEmpty }.map(\.name)
    namesakes = Set(given.filter(\.declaresOwnName).map(\.name))
    for module in given {
      for source in module.files { add(CatalogFile(source, of: module, isEntry: false)) }
    }
    index()
  }

  /// The same declarations, and those of a scenario's snippets in `entries`.
  package init(_ base: Catalog, adding entries: OutlinedModule) {
    modules = base.modules + (base.modules.contains(entries.name) ? [] : [entries.name])
    namesakes = base.namesakes
    files = base.files
    for source in entries.files { add(CatalogFile(source, of: entries, isEntry: true)) }
    index()
  }

  private func add(_ file: CatalogFile) { files.append((file, entities(of: file))) }

  private func index() {
    var hash = StableHash()
    for (file, _) in files {
      visible[file.module, default: []].insert(file.module)
      for name in file.imports {
        if !file.isEntry { hash.add(name.utf8) }
        imported.insert(name)
        let indirect = visible[name] ?? []
        if visible[file.module]?.contains(name) == false {
          visible[file.module]?.formUnion(indirect)
        }
      }
    }
    for entity in files.flatMap(\.entities) { add(entity, to: &hash) }
    interfaceHash = hash.value
    for type in groups.keys.sorted() {
      for parent in parents(of: type) { subtypes[parent, default: []].append(type) }
    }
  }

  /// Whether the project has too much source to compile it whole in a few seconds.
  package private(set) lazy var isLarge: Bool = {
    let own = files.map(\.file).filter { !$0.isDependency }
    return own.reduce(0) { $0 + $1.source.text.utf8.count } > Self.smallAppBytes
  }()

  /// Why a file could not be parsed, if one could not.
  package var failure: (any Error)? { files.lazy.compactMap(\.file.failure).first }

  package var entries: [Entity] { files.filter(\.file.isEntry).flatMap(\.entities) }

  /// Whether code in `file` could name `entity`, as far as modules and files decide it.
  package func isVisible(_ entity: Entity, from file: CatalogFile) -> Bool {
    if entity.has(.isPrivate), !file.isEntry { return entity.file === file }
    return isVisible(module: entity.file.module, from: file)
  }

  func isVisible(module: String, from file: CatalogFile) -> Bool {
    visible[file.module]?.contains(module) == true || file.isEntry
  }

  /// Whether the app declares the type itself, as opposed to extending or renaming another's.
  package func declares(_ type: String) -> Bool {
    types[type]?.contains(where: \.isNominal) == true
  }

  /// Whether a module is imported and has no Swift source here, nor is one of Apple's.
  package func isAbsent(_ module: String) -> Bool {
    !modules.contains(module) && !PlatformModules.isSystem(module)
  }

  /// The superclasses and protocols of a type, nearest first, the app's or not.
  package func ancestors(of type: String) -> [String] {
    if let known = knownAncestors[type] { return known }
    let found = Self.closure(of: type, by: parents)
    knownAncestors[type] = found
    return found
  }

  /// The types whose members a call on a value of `type` could run.
  package func family(of type: String) -> Set<String> {
    if let known = knownFamilies[type] { return known }
    let below = [type] + Self.closure(of: type) { subtypes[$0] ?? [] }
    let found = Set(below + below.flatMap(ancestors))
    knownFamilies[type] = found
    return found
  }

  /// Those that a call of this name on a value of `type` could run.
  func members(named name: String, inFamilyOf type: String) -> [Entity] {
    if let known = knownMembers[[name, type]] { return known }
    let family = family(of: type)
    let found = members[name, default: []].filter { family.contains($0.owner ?? "") }
    knownMembers[[name, type]] = found
    return found
  }

  /// Those that the app adds to other people's types.
  func membersOfForeignTypes(named name: String) -> [Entity] {
    if let known = knownMembers[[name]] { return known }
    let found = members[name, default: []].filter { !declares($0.owner ?? "") }
    knownMembers[[name]] = found
    return found
  }

  package func isCodable(_ type: String) -> Bool {
    ancestors(of: type).contains { ["Codable", "Decodable", "Encodable"].contains($0) }
  }

  package func descendsFromUI(_ type: String) -> Bool {
    ([type] + ancestors(of: type)).contains { !declares($0) && KnownNames.isUserInterface($0) }
  }

  /// The dotted name that `written` has when it is looked up from inside `scope`.
  package func typeName(_ written: String, from scope: String?) -> String {
    var outer = scope?.split(separator: ".") ?? []
    while !outer.isEmpty {
      let name = outer.joined(separator: ".") + "." + written
      if types[name] != nil { return name }
      outer.removeLast()
    }
    return types[written] == nil ? withoutModule(written) : written
  }

  private func withoutModule(_ written: String) -> String {
    guard let dot = written.firstIndex(of: ".") else { return written }
    let first = String(written[..<dot])
    let isModule = modules.contains(first) || PlatformModules.shared.contains(first)
    return isModule && !namesakes.contains(first) ? String(written[dot...].dropFirst()) : written
  }

  private func parents(of type: String) -> [String] {
    let aliases = (types[type] ?? []).filter { $0.kind == .typeAlias }
    return (groups[type, default: []] + aliases).flatMap { $0.head.inherited ?? [] }
      .map { typeName($0, from: type) }
  }

  private static func closure(of start: String, by next: (String) -> [String]) -> [String] {
    var found = [start]
    var seen: Set<String> = [start]
    var index = 0
    while index < found.count {
      found += next(found[index]).filter { seen.insert($0).inserted }
      index += 1
    }
    return Array(found.dropFirst())
  }

  private func entities(of file: CatalogFile) -> [Entity] {
    var counts: [UInt64: Int] = [:]
    return file.source.outline.declarations.map { head in
      counts[head.signatureHash, default: 0] += 1
      let path = withoutModule(head.names.first ?? "")
      return Entity(
        head, in: file, parent: nil, ordinal: counts[head.signatureHash, default: 0], path: path)
    }
  }

  private func add(_ entity: Entity, to hash: inout StableHash) {
    if !entity.file.isEntry { hash.add(entity.key) }
    byKey[entity.key] = entity
    if entity.head.members != nil { groups[entity.path, default: []].append(entity) }
    if entity.isType { types[entity.path, default: []].append(entity) }
    for name in entity.head.names where entity.kind != .typeExtension {
      if entity.parent == nil {
        globals[name, default: []].append(entity)
      } else {
        members[name, default: []].append(entity)
      }
    }
    for member in entity.members { add(member, to: &hash) }
  }
}
