import SyntaxFacts

/// Tells whether code that is left unrun could have changed what storage code does.
package final class Relevance {
  /// How many calls deep beneath storage code its state is looked for.
  private static let deepestState: Int = 3

  private let graph: StorageGraph
  private let plain: PlainStorage
  private var resolver: Resolver { graph.resolver }

  package init(_ graph: StorageGraph) {
    self.graph = graph
    plain = PlainStorage(graph.resolver)
  }

  /// The properties that the code nearest to storage reads.
  package private(set) lazy var state: Set<Entity> = {
    var seen = Set(graph.entities.filter { graph.height(of: $0) <= 1 && !$0.file.isDependency })
    var level = Array(seen)
    var found: Set<Entity> = []
    for _ in 0..<Self.deepestState {
      let named = level.flatMap { entity in
        entity.mentions.filter { $0.chain.use != .assigned && $0.chain.use != .performed }
          .flatMap { resolver.resolve($0.chain, in: entity) }.filter { $0.receiver != .unknown }
          .flatMap(\.targets)
      }
      found.formUnion(named.filter { $0.kind == .property })
      level = named.filter { !$0.isType && seen.insert($0).inserted }
    }
    return found
  }()

  /// Whether none of the chains changes storage or its state. Locals that are declared in
  /// `region` may change, and so may those that `isAbsent` says have no value.
  package func areUnrelated(
    _ chains: [NameChain], in entity: Entity, region: Range<Int>,
    isAbsent: (NameChain) -> Bool = { _ in false }
  ) -> Bool {
    chains.allSatisfy { chain in
      guard !graph.effects(of: chain, in: entity).overlaps(.changes),
        !plain.effects(of: chain, in: entity).contains(.changesPlain)
      else { return false }
      guard chain.use == .assigned || chain.use == .performed else { return true }
      if chain.root == .local {
        let isOwn = chain.declaredAt.map(region.contains) == true
        return isOwn || isAbsent(chain) || !feedsStorage(chain, in: entity)
      }
      return !changesState(chain, in: entity)
    }
  }

  /// Whether an instance can be made without a property. The code that uses the property stops.
  package func isUnrelated(making property: Entity) -> Bool {
    !graph.effects(ofMaking: property).overlaps(.changes)
  }

  /// Whether a local may go on to be stored or returned, or is a closure that is given a result.
  private func feedsStorage(_ chain: NameChain, in entity: Entity) -> Bool {
    let isHandedOn = chain.links.count == 1 && chain.links[0].labels != nil
    if isHandedOn || !entity.has(.returnsNothing), entity.name != "application" { return true }
    return graph.accesses(in: entity).contains { access in
      access.mention?.statement.allReferences.contains { $0.declaredAt == chain.declaredAt } == true
    }
  }

  private func changesState(_ chain: NameChain, in entity: Entity) -> Bool {
    guard chain.use == .assigned else { return false }
    // An initialiser that cannot give a property its value takes the property away.
    if entity.kind == .initializer { return false }
    return resolver.resolve(chain, in: entity).last?.targets.contains(where: state.contains) == true
  }
}
