import Basics
import Declarations
import SourceLexer
import SyntaxFacts

extension StorageCode {
  /// A probe that needs more files than this, besides the wrappers, is some other part of the app.
  private static let mostFilesOfLightProbe: Int = 12

  /// Whether much of a large app must be compiled for a probe. It is only an estimate.
  package func isCostly(_ probe: Probe) -> Bool {
    isCostly(probe.body, calling: probe.isLifted ? nil : probe.entity)
  }

  func isCostly(_ text: String, calling callee: Entity? = nil) -> Bool {
    guard isLarge else { return false }
    var pending = [callee].compactMap(\.self) + declarations(namedIn: text)
    var seen: Set<Entity> = []
    var files: Set<UInt64> = []
    while let entity = pending.popLast() {
      let isWrapper = graph.contains(entity) && wrappers.takesKey(entity) && entity != callee
      guard !entity.file.isDependency, !isWrapper, seen.insert(entity).inserted else { continue }
      files.insert(entity.file.key)
      guard files.count <= Self.mostFilesOfLightProbe else { return true }
      pending += needs(of: entity)
    }
    return false
  }

  /// What the compiler must be given along with a declaration. A type brings what it is made of.
  private func needs(of entity: Entity) -> [Entity] {
    func named(by chains: [NameChain], in entity: Entity) -> [Entity] {
      chains.flatMap { resolver.resolve($0, in: entity) }.filter { $0.receiver != .unknown }
        .flatMap(resolver.callees)
    }
    guard entity.isNominal else {
      let chains = entity.detail.signature + entity.mentions.map(\.chain)
      return named(by: chains, in: entity) + catalog.types[entity.owner ?? "", default: []]
    }
    let parts = entity.members.filter {
      $0.kind == .enumCase || $0.kind == .initializer
        || ($0.isInstanceStorage && entity.kind == .structure)
    }
    return (catalog.groups[entity.path, default: []] + parts).flatMap {
      named(by: $0.detail.signature, in: $0)
    }
  }

  /// What `Type(…)` and `Type.member` in some code run.
  package func declarations(namedIn text: String) -> [Entity] {
    let source = LexedSource(text)
    return source.tokens.indices.filter { catalog.declares(source[$0].text) }.flatMap { index in
      let type = source[index].text
      let members =
        source[index + 1].text == "("
        ? resolver.constructors(of: type, labels: nil)
        : catalog.members(ofType: type).filter { $0.head.names.contains(source[index + 2].text) }
      return members + catalog.types[type, default: []]
    }
  }
}
