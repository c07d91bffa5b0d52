import Declarations
import Staging
import SyntaxFacts

/// The scenario's `skip` names, and which calls they cover.
struct SkipList {
  private let names: [(name: String, parts: [String])]
  private let resolver: Resolver

  init(_ names: [String], resolver: Resolver) {
    self.names = names.map { name in
      (name, name.prefix { $0 != "(" }.split(separator: ".").map(String.init))
    }
    self.resolver = resolver
  }

  /// The name that covers a statement which is a call, an assignment or a binding.
  func name(covering statement: Statement, in entity: Entity, hasFailed: Bool = false) -> String? {
    guard [.call, .assignment, .binding].contains(statement.form) else { return nil }
    return statement.references.first.flatMap {
      name(covering: $0, in: entity, hasFailed: hasFailed)
    }
  }

  /// Only a name that `hasFailed` to compile can be one of an absent module's.
  func name(covering chain: NameChain, in entity: Entity, hasFailed: Bool = false) -> String? {
    guard !names.isEmpty, chain.use != .type, chain.use != .cast, chain.root != .text else {
      return nil
    }
    let steps = resolver.resolve(chain, in: entity)
    return names.first { _, parts in
      isSpelled(parts, in: chain, steps: steps)
        || (hasFailed && isFromAbsentModule(parts, steps, in: entity.file))
        || steps.contains { !$0.targets.isEmpty && $0.targets.allSatisfy { covers(parts, $0) } }
    }?.name
  }

  /// The name that is exactly this declaration's, so that it is passed over however it is called.
  func name(of entity: Entity) -> String? {
    names.first {
      [entity.path, entity.file.module + "." + entity.path].contains(
        $0.parts.joined(separator: "."))
    }?.name
  }

  /// The name of this declaration, or of a type or a module that it is in.
  func name(around entity: Entity) -> String? { names.first { covers($0.parts, entity) }?.name }

  private func covers(_ parts: [String], _ entity: Entity) -> Bool {
    let path = entity.path.split(separator: ".").map(String.init)
    return path.starts(with: parts) || ([entity.file.module] + path).starts(with: parts)
  }

  /// `Cache.upgrade` is spelled in `Cache.shared.upgrade()`, and in `cache.upgrade()` on a `Cache`.
  private func isSpelled(_ parts: [String], in chain: NameChain, steps: [ResolvedLink]) -> Bool {
    guard let first = parts.first else { return false }
    let written = chain.links.map(\.name)
    if parts.count == 1, written.last == first, chain.links.last?.labels != nil { return true }
    var rest: ArraySlice<String>
    if written.first == first {
      rest = written.dropFirst()
    } else if let start = steps.firstIndex(where: {
      [.own(first), .foreign(first)].contains($0.receiver)
    }) {
      rest = steps[start...].map(\.link.name)[...]
    } else {
      return false
    }
    return parts.dropFirst().allSatisfy { part in
      guard let index = rest.firstIndex(of: part) else { return false }
      rest = rest[(index + 1)...]
      return true
    }
  }

  /// A name that nothing declares is put down to a module only if no other could have it.
  private func isFromAbsentModule(_ parts: [String], _ steps: [ResolvedLink], in file: CatalogFile)
    -> Bool
  {
    let catalog = resolver.catalog
    guard parts.count == 1, file.imports.contains(parts[0]), !catalog.modules.contains(parts[0]),
      case .foreign(let name) = steps.last?.result, name.first?.isUppercase == true,
      !KnownNames.standard.contains(name), !StorageNames.suggestsStorage(name)
    else { return false }
    return file.imports.filter(catalog.isAbsent).allSatisfy { module in
      KnownNames.isLoggingLibrary(module) || names.contains { $0.name == module }
    }
  }
}
