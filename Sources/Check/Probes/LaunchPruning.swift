import Basics
import Declarations
import SyntaxFacts

/// Chooses the large pieces of other work, such as opening a database, that a launch passes over.
package final class LaunchPruning {
  /// The keys and properties that storage code depends on.
  package struct Footprint {
    fileprivate var literals: Set<String> = []
    fileprivate var properties: Set<String> = []

    package init() {}

    package func union(_ other: Footprint) -> Footprint {
      var both = self
      both.literals.formUnion(other.literals)
      both.properties.formUnion(other.properties)
      return both
    }
  }

  /// A call that leads to fewer declarations than this is simply run.
  private static let smallCall: Int = 12
  private static let mostExplored: Int = 60

  private let code: StorageCode
  /// The code between the launch's steps and the sites.
  private let path: [Entity]
  /// What the sites rest on, and what is given a closure that leads to one.
  private let needed: Set<Entity>
  private var graph: StorageGraph { code.graph }

  package init(_ code: StorageCode, steps: [Probe]) {
    self.code = code
    let owners = steps.compactMap(\.entity.owner)
    let roots =
      steps.map(\.entity) + owners.flatMap { code.resolver.constructors(of: $0, labels: []) }
    let changers = code.graph.descendants(of: roots).filter {
      code.graph.effects(of: $0).overlaps(.changesKeychain) && !code.wrappers.isWrapper($0)
    }
    path = Set(roots).union(changers).sorted { $0.key < $1.key }
    let runners = code.graph.entities.flatMap(code.graph.accesses(in:)).flatMap { access in
      (access.mention?.enclosing ?? []).filter { $0.form != .compound }.flatMap(\.references)
        .flatMap { code.resolver.resolve($0, in: access.caller) }.flatMap(\.targets)
    }
    let bases = code.probedSites.map {
      code.fingerprints.basis(of: $0, includesCallees: true).entities
    }
    needed = bases.reduce(into: Set(runners + code.probedSites.map(\.holder))) { $0.formUnion($1) }
  }

  /// What the keychain's sites and wrappers name, and what that names in turn.
  private lazy var namedAtKeychain: Set<Entity> = {
    func named(by entity: Entity) -> [Entity] {
      entity.mentions.flatMap { code.resolver.resolve($0.chain, in: entity) }
        .filter { $0.receiver != .unknown && $0.result != .foreign("Bool") }.flatMap(\.targets)
    }
    let users = graph.entities.filter {
      graph.height(of: $0) == 0 && graph.effects(of: $0).overlaps(.keychain)
    }
    let near = users.flatMap(named).filter { $0.kind == .property }
    return Set(near + near.flatMap(named))
  }()

  package var footprint: Footprint {
    var footprint = Footprint()
    for entity in needed where !entity.isNominal && !entity.file.isDependency {
      footprint.literals.formUnion(entity.file.literals(in: entity.range))
      if entity.kind == .property { footprint.properties.insert(entity.path) }
    }
    for entity in path {
      for statement in entity.statements
      where statement.canExit || leadsToChange(statement, in: entity) {
        footprint.literals.formUnion(statement.head.flatMap(entity.file.literals))
        let named = statement.references.flatMap { code.resolver.resolve($0, in: entity) }.flatMap(
          \.targets)
        footprint.properties.formUnion(named.filter { $0.kind == .property }.map(\.path))
      }
    }
    return footprint
  }

  /// The `skip` names of the calls that change nothing in `footprint`.
  package func skips(sparing footprint: Footprint) -> [String] {
    let names = path.flatMap { entity in
      entity.statements.compactMap { statement -> String? in
        guard !leadsToChange(statement, in: entity),
          let (name, callees) = callee(of: statement, in: entity)
        else { return nil }
        let explored = explore(from: callees)
        let isLarge = explored.count > Self.smallCall
        return isLarge && !explored.contains { changes(footprint, $0) } ? name : nil
      }
    }
    return Set(names).sorted()
  }

  /// Whether a step seems to assign to a property that decides where or how secrets are stored.
  package func setsUp(_ step: Probe) -> Bool {
    explore(from: [step.entity]).contains { entity in
      entity.kind != .initializer && entity.file.isLoaded
        && entity.mentions.contains { mention in
          guard mention.chain.use == .assigned else { return false }
          let targets = code.resolver.resolve(mention.chain, in: entity).last?.targets ?? []
          return targets.contains { needed.contains($0) && $0.has(.isStored) && isSetting($0) }
        }
    }
  }

  private func isSetting(_ property: Entity) -> Bool {
    let isShared = property.has(.isStatic) || property.parent == nil
    let neighbours = code.catalog.members(ofType: property.owner ?? "")
    return !graph.contains(property) && namedAtKeychain.contains(property)
      && (isShared || neighbours.contains { graph.height(of: $0) == 0 })
  }

  /// The `skip` name for the innermost call on a stack that a launch can do without.
  package func skip(for stack: [SourcePosition]) -> String? {
    for position in stack {
      let (file, line) = (position.file, position.line ?? 0)
      for entity in path
      where entity.file.source.path == file && entity.file.lines(of: entity.range).contains(line) {
        let statements = entity.statements.filter { entity.file.lines(of: $0.range).contains(line) }
        guard let statement = statements.last, let name = skipName(of: statement, in: entity)
        else { continue }
        return name
      }
    }
    return nil
  }

  /// A value that cannot be had is left out whatever needs it, since each use of it then stops.
  private func skipName(of statement: Statement, in entity: Entity) -> String? {
    if let (name, _) = callee(of: statement, in: entity) { return name }
    guard statement.form == .binding, let chain = statement.references.first,
      let target = code.resolver.resolve(chain, in: entity).last?.targets.first,
      target.has(.isStatic), target.has(.isStored)
    else { return nil }
    return target.path
  }

  private func leadsToChange(_ statement: Statement, in entity: Entity) -> Bool {
    graph.accesses(in: entity).contains { access in
      statement.range.overlaps(access.range)
        && (access.effects.overlaps(.changes) || access.callees.contains(where: needed.contains))
    }
  }

  /// What a statement calls for its effect or its value, if nothing that storage needs has that name.
  private func callee(of statement: Statement, in entity: Entity) -> (
    name: String, callees: [Entity]
  )? {
    guard [.call, .binding, .assignment].contains(statement.form) || entity.isInstanceStorage,
      let chain = statement.references.first(where: { $0.use == .read || $0.use == .performed })
    else { return nil }
    let steps = code.resolver.resolve(chain, in: entity).filter { $0.receiver != .unknown }
    guard let step = steps.last(where: { !$0.targets.isEmpty }), let target = step.targets.first,
      step.targets.allSatisfy({ $0.path == target.path }),
      !target.isInstanceStorage || steps.count == 1 && target.has(.isLazy)
    else { return nil }
    let covered =
      target.isType
      ? code.catalog.members(ofType: target.path)
      : code.catalog.members[target.name, default: []].filter { $0.path == target.path }
    guard
      !(covered + step.targets).contains(where: {
        needed.contains($0) || ($0.isType && path.contains($0))
      }),
      !target.isType || !covered.contains(where: path.contains)
    else { return nil }
    return (target.path, steps.flatMap(code.resolver.callees).filter { !$0.isType })
  }

  private func explore(from roots: [Entity]) -> [Entity] {
    var (found, seen) = (roots, Set(roots))
    var index = 0
    while index < found.count, found.count < Self.mostExplored {
      let entity = found[index]
      if !entity.file.isLoaded { CatalogFile.load(found[index...].map(\.file)) }
      let steps = entity.mentions.flatMap { code.resolver.resolve($0.chain, in: entity) }
      found += steps.filter { $0.receiver != .unknown }.flatMap(code.resolver.callees)
        .filter { !$0.isType && $0.kind != .enumCase && seen.insert($0).inserted }
      index += 1
    }
    return Array(found.prefix(Self.mostExplored))
  }

  private func changes(_ footprint: Footprint, _ entity: Entity) -> Bool {
    guard entity.file.isLoaded else { return false }
    return entity.mentions.contains { mention in
      let targets = code.resolver.resolve(mention.chain, in: entity).last?.targets ?? []
      if mention.chain.use == .assigned, entity.kind != .initializer {
        return targets.contains { footprint.properties.contains($0.path) }
      }
      guard mention.chain.use == .performed,
        code.plain.effects(of: mention.chain, in: entity).contains(.changesPlain)
      else { return false }
      let named = entity.mentions(in: mention.range).flatMap {
        code.resolver.resolve($0.chain, in: entity).suffix(1)
      }
      return entity.file.literals(in: mention.range).contains(where: footprint.literals.contains)
        || named.flatMap(\.targets).contains { footprint.properties.contains($0.path) }
    }
  }
}
