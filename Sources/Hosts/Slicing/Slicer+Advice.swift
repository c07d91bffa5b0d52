import Basics
import Staging
import SyntaxFacts

extension Slicer {
  /// How many bytes of code beneath a call are searched for the keychain.
  private static let adviceBudget: Int = 2_000

  /// A `skip` name that would get past a stop. `stack` is the stop's line, then those of its callers.
  ///
  /// There is none for a call that seems to lead to the keychain: without it nothing is judged.
  package func skipName(for stack: [SourcePosition]) -> String? {
    for position in stack {
      guard let (entity, statement) = code(at: position), !entity.file.isEntry else { continue }
      guard let subject = statement?.references.first else {
        if entity.isNominal, !StorageNames.suggestsStorage(entity.path) { return entity.path }
        continue
      }
      guard !leadsToKeychain(statement?.allReferences ?? [], in: entity) else { return nil }
      let steps = resolver.resolve(subject, in: entity)
      let isOwnType = steps.first?.targets.contains(where: \.isType) == true
      switch statement?.form {
      case .call: return name(of: subject, steps: steps)
      case .binding where isOwnType && steps.last?.link.labels == nil: return steps.first?.link.name
      case .value where entity.runsOnConstruction && entity.parent?.kind == .classOrActor:
        return entity.path
      default: continue
      }
    }
    return nil
  }

  private func name(of chain: NameChain, steps: [ResolvedLink]) -> String? {
    if let targets = steps.last?.targets, targets.count == 1 { return targets[0].path }
    guard let last = chain.links.last?.name else { return nil }
    guard chain.root == .name, chain.links.count > 1 else { return last }
    return chain.links[0].name + "." + last
  }

  private func leadsToKeychain(_ chains: [NameChain], in entity: Entity) -> Bool {
    let lookAhead = LookAhead(resolver: resolver, skips: skips)
    let direct = chains.flatMap { lookAhead.callees(of: $0, in: entity) }
    let written =
      chains.flatMap(\.links).map(\.name) + chains.flatMap { $0.origin ?? [] }
      + direct.flatMap { $0.head.origin ?? [] }
    guard !written.contains(where: StorageNames.suggestsStorage) else { return true }
    return lookAhead.explore(from: direct, budget: Self.adviceBudget).contains { callee in
      callee.statements.flatMap(\.references).flatMap(\.links).contains {
        $0.name.hasPrefix("SecItem") || $0.name.lowercased().contains("keychain")
      }
    }
  }

  /// The innermost declaration and statement that are on a line.
  private func code(at position: SourcePosition) -> (Entity, Statement?)? {
    guard
      let (file, entities) = catalog.files.first(where: { $0.file.source.path == position.file }),
      let lines = file.staged?.lines, let line = position.line
    else { return nil }
    let isOnLine = { (range: Range<Int>) in
      (lines.line(at: range.lowerBound)...lines.line(at: range.upperBound)).contains(line)
    }
    var entity: Entity?
    while let inner = (entity?.members ?? entities).first(where: { isOnLine($0.range) }) {
      entity = inner
    }
    guard let entity else { return nil }
    let statements = entity.statements.filter { isOnLine($0.range) }
    let exact = statements.first { file.position(at: $0.range.lowerBound) == position }
    return (entity, exact ?? statements.last)
  }
}
