import Declarations
import SyntaxFacts

// Decides whether a statement runs, is passed over or stops the launch.
extension Cutter {
  /// What becomes of a statement.
  enum Fate {
    case runs
    case passedOver(skipName: String?, CompileObstacle?, operands: [Range<Int>])
    case stops(CompileObstacle)
  }

  func firstStop(in statement: Statement, of entity: Entity) -> CompileObstacle? {
    switch fate(of: statement, in: entity) {
    case .stops(let obstacle): obstacle
    case .passedOver: nil
    case .runs:
      statement.blocks.flatMap(\.statements).compactMap { firstStop(in: $0, of: entity) }.first
    }
  }

  func fate(of statement: Statement, in entity: Entity) -> Fate {
    let obstacle = obstacle(to: statement, in: entity)
    if let flaw = book.flaw(.finalStop, of: entity, at: statement.range.lowerBound) {
      return .stops(obstacle ?? gaps.obstacle(flaw, in: entity))
    }
    let canBePassed = [.call, .assignment, .binding].contains(statement.form)
    let skipName =
      context.skips.name(covering: statement, in: entity, hasFailed: obstacle != nil)
      ?? (canBePassed ? statement.references.first.flatMap(skipName) : nil)
    guard skipName != nil || obstacle != nil else { return .runs }
    let operands = statement.operands.filter { operand in
      book.flaw(.operand, of: entity, at: operand.lowerBound) == nil
        && !statement.blocks.contains { operand.overlaps($0.range) }
        && !statement.references.contains { chain in
          operand.contains(chain.offset)
            && (self.obstacle(to: chain, in: entity) != nil
              || context.skips.name(covering: chain, in: entity) != nil)
        }
    }
    var unrun = statement.references.filter { chain in
      !operands.contains { $0.contains(chain.offset) }
    }
    if skipName != nil {
      unrun = unrun.dropFirst().filter {
        self.skipName(of: $0) == nil
          && context.skips.name(covering: $0, in: entity, hasFailed: true) == nil
      }
    } else {
      unrun += statement.blocks.flatMap(\.allReferences)
    }
    let mayPass = skipName != nil || statement.form == .call || statement.form == .assignment
    if mayPass, context.harmlessness.isHarmless(unrun, in: entity, region: statement.range) {
      return .passedOver(skipName: skipName, obstacle, operands: operands)
    }
    // What only waits for a notification does nothing now. `check` lists the storage code behind it.
    let observes = statement.references.first?.links.last?.name == "addObserver"
    if observes, context.relevance != nil, statement.form != .exit { unrun = [] }
    if skipName != nil || mayBeUnrelated(statement, in: entity),
      areUnrelated(unrun, in: entity, region: statement.range)
    {
      return .passedOver(skipName: skipName, obstacle, operands: operands)
    }
    let failedOperand = statement.operands.lazy.compactMap {
      book.flaw(.operand, of: entity, at: $0.lowerBound)
    }.first
    // When a logger's argument is what cannot run, that is the reason to give.
    let isSubjectHarmless = context.harmlessness.isHarmless(
      Array(statement.references.prefix(1)), in: entity, region: statement.range)
    let argument = statement.references.dropFirst().compactMap { self.obstacle(to: $0, in: entity) }
    let reason =
      failedOperand.map { gaps.obstacle($0, in: entity) }
      ?? (isSubjectHarmless ? argument.first : nil)
    return (reason ?? obstacle).map(Fate.stops) ?? .runs
  }

  func areUnrelated(_ chains: [NameChain], in entity: Entity, region: Range<Int>) -> Bool {
    context.relevance?.areUnrelated(chains, in: entity, region: region) {
      absentLocal(starting: $0) != nil
    } == true
  }

  /// What a snippet itself asks for is never unrelated, and neither is a way out of a function.
  private func mayBeUnrelated(_ statement: Statement, in entity: Entity) -> Bool {
    let asked = entity.file.isEntry ? entity.detail.bodies.flatMap(\.statements) : []
    return [.call, .assignment, .binding, .compound].contains(statement.form) && !statement.canExit
      && !asked.contains { $0.range == statement.range }
  }

  /// Why a statement cannot compile, apart from the statements inside it.
  func obstacle(to statement: Statement, in entity: Entity) -> CompileObstacle? {
    if let lookup = statement.references.first(where: {
      $0.links.first?.name == "NSClassFromString"
    }),
      !statement.references.contains(where: { $0.root == .text })
    {
      let reason = "a class that is found by a computed name may be one that the slice leaves out"
      return gaps.obstacle(reason, at: lookup.offset, in: entity)
    }
    return statement.references.lazy.compactMap { obstacle(to: $0, in: entity) }.first
      ?? book.flaw(.statement, of: entity, at: statement.range.lowerBound).map {
        gaps.obstacle($0, in: entity)
      }
  }

  private func obstacle(to chain: NameChain, in entity: Entity) -> CompileObstacle? {
    guard let name = skipName(of: chain) else {
      return absentLocal(starting: chain)?.obstacle ?? gaps.obstacle(to: chain, in: entity)
        ?? skippedValue(chain, in: entity)
    }
    return gaps.obstacle(
      "'\(chain.links[0].name)' has no value, since 'skip' names '\(name)'", at: chain.offset,
      in: entity)
  }

  /// With `relevance`, what `skip` covers is not run for its value either.
  private func skippedValue(_ chain: NameChain, in entity: Entity) -> CompileObstacle? {
    guard context.relevance != nil, !entity.file.isEntry, chain.use == .read,
      context.resolver.resolve(chain, in: entity).last?.targets.first?.emptyResult == nil,
      let name = context.skips.name(covering: chain, in: entity)
    else { return nil }
    return gaps.obstacle("'skip' names '\(name)'", at: chain.offset, in: entity)
  }

  /// The `skip` name that left the local which starts a chain with no value.
  private func skipName(of chain: NameChain) -> String? { absentLocal(starting: chain)?.skipName }

  private func absentLocal(starting chain: NameChain) -> AbsentLocal? {
    chain.declaredAt.flatMap { offset in absentLocals.first { $0.statement.contains(offset) } }
  }
}
