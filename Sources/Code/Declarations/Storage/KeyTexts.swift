import SyntaxFacts

/// Finds the texts that go into the name of an item, by following values back from a site's read.
///
/// Where a site is handed that name, keydrill makes one up. Neither running the site nor hashing it then
/// shows that its callers have changed.
package struct KeyTexts {
  private struct Source: Hashable {
    let entity: Entity
    let range: Range<Int>
  }

  /// In calls, properties and locals.
  private static let furthestSource: Int = 12

  private let graph: StorageGraph
  private var seen: Set<Source> = []
  package private(set) var texts: Set<String> = []

  /// The cases, constants and functions that the name is made with.
  package var spellers: Set<Entity> {
    Set(seen.filter { $0.range == $0.entity.range }.map(\.entity))
  }

  /// The code that the name is made with.
  package var mentions: [(entity: Entity, mention: Mention)] {
    seen.flatMap { source in source.entity.mentions(in: source.range).map { (source.entity, $0) } }
  }

  /// `range` is a read, which has no value to store, or the argument that names an item.
  package init(in range: Range<Int>, of entity: Entity, graph: StorageGraph) {
    self.graph = graph
    var sources = [Source(entity: entity, range: range)]
    for _ in 0..<Self.furthestSource {
      sources = sources.filter { seen.insert($0).inserted }
      // A log's wording has spaces, and a format is in no name as it stands.
      let literals = sources.flatMap { $0.entity.file.literals(in: $0.range) }
      texts.formUnion(literals.filter { !$0.contains(" ") && !$0.contains("%") })
      sources = sources.flatMap { source in
        source.entity.mentions(in: source.range).flatMap {
          origins(of: $0.chain, in: source.entity)
        }
      }
    }
  }

  private func origins(of chain: NameChain, in entity: Entity) -> [Source] {
    let steps = graph.resolver.resolve(chain, in: entity)
    let members = steps.filter { $0.receiver != .unknown || $0.targets.count == 1 }
      .flatMap(\.targets).filter(givesName)
    CatalogFile.load(members.map(\.file))
    // Of a model, only the member that is named goes into the key.
    let isWhole = steps.allSatisfy(\.targets.isEmpty)
    let local = isWhole ? chain.declaredAt : nil
    return members.flatMap(origins(of:)) + (local.map { origins(ofLocal: $0, in: entity) } ?? [])
  }

  private func origins(ofLocal offset: Int, in entity: Entity) -> [Source] {
    if let parameter = entity.detail.parameters.first(where: { $0.offset == offset }) {
      return parameter.type.isFunction ? [] : arguments(for: parameter, of: entity)
    }
    let setters = entity.statements.filter {
      entity.locals(setBy: $0).contains(offset) && !entity.waits(in: $0)
    }
    return setters.flatMap(\.head).map { Source(entity: entity, range: $0) }
  }

  private func origins(of member: Entity) -> [Source] {
    let own = [Source(entity: member, range: member.range)]
    guard member.isInstanceStorage, let owner = member.owner, !graph.catalog.isCodable(owner) else {
      return own
    }
    let assigned = graph.catalog.members(ofType: owner).filter { $0.kind == .initializer }
      .flatMap { initializer in
        initializer.mentions.map(\.chain).filter { $0.links.last?.name == member.name }
          .compactMap(\.assignedValue).map { Source(entity: initializer, range: $0) }
      }
    return own + assigned + constructionArguments(of: owner, labelled: member.name)
  }

  private func arguments(for parameter: ParameterDetail, of callee: Entity) -> [Source] {
    guard callee.kind != .initializer else {
      return constructionArguments(of: callee.owner ?? "", labelled: parameter.label)
    }
    let calls =
      graph.accesses(to: callee).map { ($0.caller, $0.link, $0.span) }
      + graph.resolver.calls(ofFactory: callee).map {
        ($0, $1.chain.links.last, $1.chain.spans?.last)
      }
    return calls.flatMap { caller, link, span in
      let parameters = link?.labels.map(callee.parameters(forLabels:)) ?? []
      return zip(parameters, span?.arguments ?? []).filter { $0.0?.offset == parameter.offset }
        .map { Source(entity: caller, range: $0.1) }
    }
  }

  private func constructionArguments(of type: String, labelled label: String) -> [Source] {
    graph.resolver.constructions(of: type).flatMap { entity, mention in
      zip(mention.chain.links.last?.labels ?? [], mention.chain.spans?.last?.arguments ?? [])
        .filter { $0.0 == label }.map { Source(entity: entity, range: $0.1) }
    }
  }

  /// Whether it is a case, or gives a text, a path or a query without using storage.
  private func givesName(_ member: Entity) -> Bool {
    guard !graph.contains(member), !member.file.isDependency, !member.isType else { return false }
    let types: [Receiver] = ["String", "CFString", "URL", "Dictionary", "CFDictionary"].map {
      .foreign($0)
    }
    return member.kind == .enumCase || types.contains(graph.resolver.type(of: member))
  }
}
