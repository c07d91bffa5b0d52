import Declarations
import SyntaxFacts

// Rewrites a whole body or an initial value.
extension Cutter {
  mutating func cut(body: StatementBlock, of entity: Entity) {
    let start = entity.range.lowerBound
    let canReturn = entity.has(.returnsNothing)
    let number: Int
    if canReturn, let name = context.skips.name(of: entity) {
      number = mark(.passedOver(skipName: name), at: start, in: entity, subject: entity.path)
    } else if !context.selection.compilesBody(of: entity) {
      let reason =
        entity.isView ? "is a view, which cannot be made here" : "is too far from storage code"
      let obstacle = gaps.obstacle("'\(entity.name)' \(reason)", at: start, in: entity)
      number = mark(
        entity.isView ? .stop : .deferred(entity.key), at: start, in: entity, subject: entity.path,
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

  /// A function is passed over from its first stop on, if no storage can be reached from there.
  private mutating func cut(harmlessRestOf body: StatementBlock, in entity: Entity) -> Bool {
    // What an app delegate answers matters only to iOS.
    let isAnswered = entity.name == "application" && entity.head.emptyResult == .no
    guard entity.has(.returnsNothing) || isAnswered,
      let index = body.statements.firstIndex(where: { firstStop(in: $0, of: entity) != nil }),
      book.flaw(.finalStop, of: entity, at: body.statements[index].range.lowerBound) == nil
    else { return false }
    let rest = body.statements[index...].flatMap(\.allReferences)
    let region = body.statements[index].range.lowerBound..<body.range.upperBound
    let isUnrelated = !entity.file.isEntry && areUnrelated(rest, in: entity, region: region)
    guard isUnrelated || context.harmlessness.isHarmless(function: entity) else { return false }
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
    let ending = isAnswered ? "; return true" : ""
    edits.append(
      TextEdit(start..<body.range.upperBound, "KeydrillSlice.pass(\(number)\(operands))" + ending))
    replacements.append(Replacement(start: start, kind: .returning(operands: [])))
    return true
  }
}
