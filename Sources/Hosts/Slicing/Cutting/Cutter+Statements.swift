import Foundation
import SyntaxFacts

extension Cutter {
  /// Where a statement stands.
  private struct Place {
    var entity: Entity
    /// The closure's `$0`, `$1` and so on, which a replacement has to go on using.
    var anonymousParameters: Int = 0
    /// Whether the statement may be what keeps a `guard` from falling through.
    var endsExit: Bool = false
  }

  /// What becomes of a statement.
  private enum Fate {
    case runs
    case passedOver(skipName: String?, CompileObstacle?, operands: [Range<Int>])
    case stops(CompileObstacle)
  }

  mutating func cut(body: StatementBlock, of entity: Entity) {
    let start = entity.range.lowerBound
    let canReturn = entity.has(.returnsNothing)
    let number: Int
    if canReturn, let name = context.skips.name(of: entity) {
      number = mark(.passedOver(skipName: name), at: start, in: entity, subject: entity.path)
    } else if !context.selection.compilesBody(of: entity) {
      let isView = entity.has(.infersType) && !entity.has(.isStored)
      let obstacle = gaps.obstacle(
        "'\(entity.name)' is a view, which cannot be made here", at: start, in: entity)
      number = mark(
        isView ? .stop : .deferred(entity.key), at: start, in: entity, subject: entity.path,
        obstacle: obstacle)
    } else {
      absentLocals = []
      if cut(skipped: body, in: entity) || cut(harmlessRestOf: body, in: entity) { return }
      return cut(body, at: Place(entity: entity))
    }
    edits.append(TextEdit(body.range, "KeydrillSlice.\(canReturn ? "pass" : "stop")(\(number))"))
    replacements += body.statements.map { Replacement(start: $0.range.lowerBound, kind: .final) }
  }

  /// A property's initial value, or a parameter's default.
  mutating func cut(value: Statement, of entity: Entity) {
    let start = value.range.lowerBound
    let number: Int
    if !context.selection.compilesValue(of: entity) {
      number = mark(.deferred(entity.key), at: start, in: entity, subject: entity.path)
    } else if let obstacle = obstacle(to: value, in: entity) {
      let subject = value.references.first.map(Self.spelling) ?? entity.path
      number = mark(.stop, at: start, in: entity, subject: subject, obstacle: obstacle)
    } else {
      for block in value.blocks { cut(block, at: Place(entity: entity)) }
      return
    }
    edits.append(TextEdit(value.range, "KeydrillSlice.value(\(number))"))
    replacements.append(Replacement(start: start, kind: .final))
  }

  private func firstStop(in statement: Statement, of entity: Entity) -> CompileObstacle? {
    switch fate(of: statement, in: entity) {
    case .stops(let obstacle): obstacle
    case .passedOver: nil
    case .runs:
      statement.blocks.flatMap(\.statements).compactMap { firstStop(in: $0, of: entity) }.first
    }
  }

  /// A function or a getter that `skip` covers and that cannot run is passed over, and gives its empty
  /// result.
  private mutating func cut(skipped body: StatementBlock, in entity: Entity) -> Bool {
    let result = entity.emptyResult
    guard result != nil || entity.has(.returnsNothing), entity.detail.bodies.count == 1,
      !entity.has(.isStored),
      let name = context.skips.name(around: entity),
      body.statements.contains(where: { firstStop(in: $0, of: entity) != nil })
    else { return false }
    let number = mark(
      .passedOver(skipName: name, giving: result), at: entity.range.lowerBound, in: entity,
      subject: entity.path)
    let ending = result.map { "; return " + $0.rawValue } ?? ""
    edits.append(TextEdit(body.range, "KeydrillSlice.pass(\(number))" + ending))
    replacements += body.statements.map { Replacement(start: $0.range.lowerBound, kind: .final) }
    return true
  }

  /// A local that takes a number or a flag from a skipped call gets zero or false.
  private mutating func cut(skippedBinding statement: Statement, in entity: Entity, by name: String)
    -> Bool
  {
    guard let value = statement.boundValue,
      let chain = statement.references.first(where: { value.contains($0.offset) }),
      let step = context.resolver.resolve(chain, in: entity).last,
      let result = step.targets.first?.emptyResult, result == .zero || result == .no,
      case .foreign(let type) = step.result
    else { return false }
    let start = statement.range.lowerBound
    let number = mark(
      .passedOver(skipName: name, giving: result), at: start, in: entity,
      subject: Self.spelling(of: chain))
    edits.append(
      TextEdit(value, "(KeydrillSlice.pass(\(number)), \(result.rawValue) as \(type)).1"))
    replacements.append(Replacement(start: start, kind: .returning(operands: [])))
    return true
  }

  /// A function from which no storage can be reached is passed over from its first stop on.
  private mutating func cut(harmlessRestOf body: StatementBlock, in entity: Entity) -> Bool {
    guard entity.has(.returnsNothing),
      let index = body.statements.firstIndex(where: { firstStop(in: $0, of: entity) != nil }),
      book.flaw(.finalStop, of: entity, at: body.statements[index].range.lowerBound) == nil,
      context.harmlessness.isHarmless(function: entity)
    else { return false }
    var before = body
    before.statements.removeLast(body.statements.count - index)
    cut(before, at: Place(entity: entity))
    let start = body.statements[index].range.lowerBound
    let number = mark(
      .passedOver(skipName: nil), at: start, in: entity, subject: entity.path,
      obstacle: firstStop(in: body.statements[index], of: entity))
    let parameters = body.allReferences.filter {
      $0.declaredAt.map { $0 < body.range.lowerBound } == true
    }
    let operands = Set(parameters.map { ", `\($0.links[0].name)`" }).sorted().joined()
    edits.append(
      TextEdit(start..<body.range.upperBound, "KeydrillSlice.pass(\(number)\(operands))"))
    replacements.append(Replacement(start: start, kind: .returning(operands: [])))
    return true
  }

  private mutating func cut(_ block: StatementBlock, at outer: Place) {
    var place = outer
    if block.kind == .closure { place.anonymousParameters = block.anonymousParameters }
    if block.kind == .body { place.anonymousParameters = 0 }
    for (index, statement) in block.statements.enumerated() {
      place.endsExit = block.kind == .exit && index == block.statements.count - 1
      guard cut(statement, at: place) else { return drop(after: index, in: block, at: place) }
    }
    guard let flaw = book.flaw(.blockEnd, of: place.entity, at: block.range.upperBound) else {
      return
    }
    let number = mark(
      .stop, at: flaw.offset, in: place.entity, subject: place.entity.path,
      obstacle: gaps.obstacle(flaw, in: place.entity))
    let separator = block.statements.isEmpty ? "" : ";"
    let end = block.statements.last?.range.upperBound ?? block.range.upperBound
    edits.append(TextEdit(inserting: "\(separator) KeydrillSlice.stop(\(number))", at: end))
  }

  /// What follows a stop cannot run, but code before it may call a function that is declared there.
  private mutating func drop(after index: Int, in block: StatementBlock, at place: Place) {
    let named = Set(
      block.statements[..<index].flatMap(\.allReferences).compactMap(\.links.first?.name))
    for (previous, statement) in zip(block.statements[index...], block.statements[(index + 1)...]) {
      let words = file.text(of: statement.range).prefix { $0 != "(" && $0 != "{" }.split(
        separator: " ")
      if statement.form == .declaration, words.contains(where: { named.contains(String($0)) }),
        case .runs = fate(of: statement, in: place.entity)
      {
        _ = cut(statement, at: place)
      } else {
        edits.append(TextEdit(previous.range.upperBound..<statement.range.upperBound, ""))
      }
    }
  }

  /// Says whether the next statement can be reached.
  private mutating func cut(_ statement: Statement, at place: Place) -> Bool {
    let (entity, start) = (place.entity, statement.range.lowerBound)
    let subject = statement.references.first.map(Self.spelling) ?? entity.path
    let unused = (0..<place.anonymousParameters).map { "$\($0)" }.joined(separator: ", ")
    let ending = unused.isEmpty ? ")" : ", unused: \(unused))"
    switch fate(of: statement, in: entity) {
    case .runs:
      for block in statement.blocks { cut(block, at: place) }
      return true
    case .passedOver(let skipName, let obstacle, let operands):
      if statement.form == .binding, let skipName {
        if cut(skippedBinding: statement, in: entity, by: skipName) { return true }
        absentLocals.append((statement.range, skipName))
      }
      let number = mark(
        .passedOver(skipName: skipName), at: start, in: entity, subject: subject, obstacle: obstacle
      )
      let effects = file.text(of: statement.range).split(separator: " ", maxSplits: 2)
        .prefix { ["try", "try?", "try!", "await"].contains($0) }.map { $0 + " " }.joined()
      var text = "\(operands.isEmpty ? "" : effects)KeydrillSlice.pass(\(number)"
      var copied = start
      for operand in operands {
        // A line may break after a comma or a bracket, as it may not inside the literal that this was in.
        edits.append(TextEdit(copied..<operand.lowerBound, text + ", ("))
        (text, copied) = (")", operand.upperBound)
      }
      edits.append(TextEdit(copied..<statement.range.upperBound, text + ending))
      replacements.append(Replacement(start: start, kind: .returning(operands: operands)))
      return true
    case .stops(let obstacle):
      // A launch goes on past a call, so that it finds the later stops too.
      let returns =
        statement.form == .call && !place.endsExit
        && book.flaw(.finalStop, of: entity, at: start) == nil
      let number = mark(.stop, at: start, in: entity, subject: subject, obstacle: obstacle)
      edits.append(
        TextEdit(statement.range, "KeydrillSlice.\(returns ? "pass" : "stop")(\(number)\(ending)"))
      replacements.append(
        Replacement(start: start, kind: returns ? .returning(operands: []) : .final))
      return returns
    }
  }

  private func fate(of statement: Statement, in entity: Entity) -> Fate {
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
  private func obstacle(to statement: Statement, in entity: Entity) -> CompileObstacle? {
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
