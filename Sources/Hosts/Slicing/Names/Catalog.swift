import Basics
import Staging
import SyntaxFacts

/// Every declaration of the app and its libraries, by name.
final class Catalog {
  /// Each after those that it imports.
  let modules: [String]
  private(set) var files: [(file: CatalogFile, entities: [Entity])] = []
  /// Those outside any type.
  private(set) var globals: [String: [Entity]] = [:]
  /// Those inside a type or an extension, by their own name.
  private(set) var members: [String: [Entity]] = [:]
  /// The declarations and extensions of each type, by its dotted name.
  private(set) var groups: [String: [Entity]] = [:]
  /// Types and aliases by dotted name. Two modules may use one name.
  private(set) var types: [String: [Entity]] = [:]
  private(set) var byKey: [UInt64: Entity] = [:]
  /// Changes with any signature or import of the app's, and not with a body.
  private(set) var interfaceHash: UInt64 = 0
  /// Every module that some file imports.
  private(set) var imported: Set<String> = []
  /// For each module, itself and all that it imports, directly or not.
  private var visible: [String: Set<String>] = [:]
  /// The modules that have a type of their own name, which then hides the module.
  private let namesakes: Set<String>
  private var subtypes: [String: [String]] = [:]
  private var knownAncestors: [String: [String]] = [:]
  private var knownFamilies: [String: Set<String>] = [:]

  /// The last `entryCount` files of the last module are the scenario's snippets.
  init(_ given: [ModuleToSlice], entryCount: Int) {
    modules = given.filter { !$0.files.isEmpty }.map(\.name)
    namesakes = Set(given.filter(\.declaresOwnName).map(\.name))
    var hash = StableHash()
    for module in given {
      let firstEntry = module.files.count - (module.name == given.last?.name ? entryCount : 0)
      visible[module.name] = [module.name]
      for (index, source) in module.files.enumerated() {
        let file = CatalogFile(source, of: module, isEntry: index >= firstEntry)
        for name in file.imports {
          if !file.isEntry { hash.add(name.utf8) }
          imported.insert(name)
          let indirect = visible[name] ?? []
          if visible[module.name]?.contains(name) == false {
            visible[module.name]?.formUnion(indirect)
          }
        }
        files.append((file, entities(of: file)))
      }
    }
    for entity in files.flatMap(\.entities) { add(entity, to: &hash) }
    interfaceHash = hash.value
    for type in groups.keys.sorted() {
      for parent in parents(of: type) { subtypes[parent, default: []].append(type) }
    }
  }

  /// Why a file could not be parsed, if one could not.
  var failure: (any Error)? { files.lazy.compactMap(\.file.failure).first }

  var entries: [Entity] { files.filter(\.file.isEntry).flatMap(\.entities) }

  /// Whether code in `file` could name `entity`, as far as modules and files decide it.
  func isVisible(_ entity: Entity, from file: CatalogFile) -> Bool {
    if entity.has(.isPrivate), !file.isEntry { return entity.file === file }
    return visible[file.module]?.contains(entity.file.module) == true
  }

  /// Whether the app declares the type itself, as opposed to extending or renaming another's.
  func declares(_ type: String) -> Bool { types[type]?.contains(where: \.isNominal) == true }

  /// Whether a module is imported and has no Swift source here, nor is one of Apple's.
  func isAbsent(_ module: String) -> Bool {
    !modules.contains(module) && !PlatformModules.isSystem(module)
  }

  /// The superclasses and protocols of a type, nearest first, the app's or not.
  func ancestors(of type: String) -> [String] {
    if let known = knownAncestors[type] { return known }
    let found = Self.closure(of: type, by: parents)
    knownAncestors[type] = found
    return found
  }

  /// The types whose members a call on a value of `type` could run.
  func family(of type: String) -> Set<String> {
    if let known = knownFamilies[type] { return known }
    let below = [type] + Self.closure(of: type) { subtypes[$0] ?? [] }
    let found = Set(below + below.flatMap(ancestors))
    knownFamilies[type] = found
    return found
  }

  func isCodable(_ type: String) -> Bool {
    ancestors(of: type).contains { ["Codable", "Decodable", "Encodable"].contains($0) }
  }

  func descendsFromUI(_ type: String) -> Bool {
    ([type] + ancestors(of: type)).contains { !declares($0) && KnownNames.isUserInterface($0) }
  }

  /// The dotted name that `written` has when it is looked up from inside `scope`.
  func typeName(_ written: String, from scope: String?) -> String {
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
