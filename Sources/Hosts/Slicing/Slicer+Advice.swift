import Basics
import Declarations
import Staging
import SyntaxFacts

extension Slicer {
  /// How many bytes of code beneath a call are searched for the keychain.
  private static let adviceBudget: Int = 2_000

  /// A `skip` name that would get past a stop. `stack` is the stop's line, then those of its callers.
  ///
  /// There is none for a call that seems to lead to the keychain: without it nothing is judged.
  package func skipName(for stack: [SourcePosition]) -> String? {
    let frames = stack.compactMap(code).filter { !$0.entity.file.isEntry }
    guard let first = frames.first?.entity else { return nil }
    // An instance that cannot be made is best passed over by whatever wanted one.
    let isMaking = first.kind == .initializer || first.runsOnConstruction
    let type = isMaking ? first.owner : nil
    for (entity, statement) in frames where type == nil || entity.owner != type {
      guard let statement, let subject = statement.references.first else { continue }
      // A log line about the keychain is not a use of it, and its arguments are still evaluated.
      let isLog =
        statement.blocks.isEmpty
        && subject.links.contains {
          $0.name.hasSuffix("Logger") || ["log", "logger"].contains($0.name.lowercased())
        }
      guard !leadsToKeychain(isLog ? [subject] : statement.allReferences, in: entity) else { break }
      // A function that only runs the closure with the stop in it runs other closures too.
      guard statement.blocks.isEmpty || statement.range == frames[0].statement?.range else {
        continue
      }
      let steps = resolver.resolve(subject, in: entity)
      if statement.form == .call, let name = name(of: subject, steps: steps) { return name }
      if statement.form == .binding, steps.first?.targets.contains(where: \.isType) == true,
        steps.last?.link.labels == nil
      {
        return steps.first?.link.name
      }
    }
    if first.emptyResult != nil, !first.has(.isStored),
      !leadsToKeychain(first.statements.flatMap(\.references), in: first)
    {
      return first.path
    }
    guard first.isNominal || (first.runsOnConstruction && !catalog.isCodable(first.owner ?? "")),
      !StorageNames.suggestsStorage(first.path),
      !leadsToKeychain(first.statements.flatMap(\.references) + first.detail.signature, in: first)
    else { return nil }
    return first.path
  }

  /// Nil for a method of some local, whose name alone would cover too much.
  private func name(of chain: NameChain, steps: [ResolvedLink]) -> String? {
    if let step = steps.last, step.receiver != .unknown, step.targets.count == 1 {
      return step.targets[0].path
    }
    guard chain.root == .name, let last = chain.links.last?.name else { return nil }
    return chain.links.count > 1 ? chain.links[0].name + "." + last : last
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
  private func code(at position: SourcePosition) -> (entity: Entity, statement: Statement?)? {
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
