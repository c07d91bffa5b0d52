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
    guard let name = skipName(of: chain) else { return gaps.obstacle(to: chain, in: entity) }
    return gaps.obstacle(
      "'\(chain.links[0].name)' has no value, since 'skip' names '\(name)'", at: chain.offset,
      in: entity)
  }

  /// The `skip` name that left the local which starts a chain with no value.
  private func skipName(of chain: NameChain) -> String? {
    chain.declaredAt.flatMap { offset in absentLocals.first { $0.statement.contains(offset) } }?
      .skipName
  }
}
