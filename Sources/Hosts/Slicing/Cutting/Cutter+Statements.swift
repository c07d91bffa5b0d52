import Declarations
import Foundation
import SyntaxFacts

// Rewrites a block, one statement at a time.
extension Cutter {
  /// Where a statement stands.
  struct Place {
    var entity: Entity
    /// The closure's `$0`, `$1` and so on, which a replacement has to go on using.
    var anonymousParameters: Int = 0
    /// Whether the statement may be what keeps a `guard` from falling through.
    var endsExit: Bool = false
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

  mutating func cut(_ block: StatementBlock, at outer: Place) {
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
      if statement.form == .binding {
        if let skipName, cut(skippedBinding: statement, in: entity, by: skipName) { return true }
        absentLocals.append(
          AbsentLocal(statement: statement.range, skipName: skipName, obstacle: obstacle))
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
}
