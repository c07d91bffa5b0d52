import SyntaxFacts

/// Finds the texts that callers put into the name of an item, where a site is handed that name.
///
/// keydrill makes such a name up, so neither running the site nor hashing it shows that they changed.
package struct KeyTexts {
  /// In calls, constants and locals.
  private static let furthestSource: Int = 8

  private let graph: StorageGraph
  private var seen: Set<Source> = []
  package private(set) var texts: Set<String> = []

  private struct Source: Hashable {
    let entity: Entity
    let range: Range<Int>
  }

  /// A site that only reads has no value to store, so each parameter that it uses names the item.
  package init(givenTo read: Access, in graph: StorageGraph) {
    self.graph = graph
    let entity = read.caller
    let used = Set(entity.mentions(in: read.range).compactMap(\.chain.declaredAt))
    for parameter in entity.detail.parameters
    where !entity.locals(derivedFrom: [parameter.offset]).isDisjoint(with: used) {
      addArguments(for: parameter, of: entity, distance: 0)
    }
  }

  private mutating func addArguments(for parameter: ParameterDetail, of callee: Entity, distance: Int)
  {
    guard !parameter.type.isFunction else { return }
    for call in graph.accesses(to: callee) {
      let parameters = call.link?.labels.map(callee.parameters(forLabels:)) ?? []
      for (own, argument) in zip(parameters, call.span?.arguments ?? [])
      where own?.offset == parameter.offset {
        add(argument, of: call.caller, distance: distance + 1)
      }
    }
  }

  private mutating func add(_ range: Range<Int>, of entity: Entity, distance: Int) {
    guard distance <= Self.furthestSource, seen.insert(Source(entity: entity, range: range)).inserted
    else { return }
    // A log's wording has spaces.
    texts.formUnion(entity.file.literals(in: range).filter { !$0.contains(" ") })
    for chain in entity.mentions(in: range).map(\.chain) {
      if let parameter = entity.detail.parameters.first(where: { $0.offset == chain.declaredAt }) {
        if chain.links.count == 1 { addArguments(for: parameter, of: entity, distance: distance) }
      } else if let value = entity.local(startingChain: chain)?.value, chain.links.count == 1 {
        add(value, of: entity, distance: distance + 1)
      }
      for source in graph.resolver.resolve(chain, in: entity).flatMap(spellers) {
        CatalogFile.load([source.file])
        add(source.range, of: source, distance: distance + 1)
      }
    }
  }

  /// The cases, constants and functions that give text.
  private func spellers(of step: ResolvedLink) -> [Entity] {
    guard step.receiver != .unknown || step.targets.count == 1 else { return [] }
    return step.targets.filter { target in
      !graph.contains(target)
        && (target.kind == .enumCase || graph.resolver.type(of: target) == .foreign("String"))
    }
  }
}
