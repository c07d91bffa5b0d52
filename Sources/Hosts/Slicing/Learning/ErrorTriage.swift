import Declarations
import Foundation
import SyntaxFacts

/// Turns one error into the smallest repair that could be rid of it.
struct ErrorTriage {
  private static let absenceWords: [String] = [
    "cannot find type", "is not a member type", "no type named", "unknown attribute",
    "is unavailable", "has been renamed",
  ]

  let entity: Entity
  let offset: Int
  let message: String
  /// What had been put in the place of statements in the text that the compiler saw.
  let replacements: [Replacement]
  let isOpened: Bool
  let book: FlawBook
  let catalog: Catalog

  /// Whether the error says that something does not exist, and so follows from no other.
  var isAbsence: Bool {
    (Self.absenceWords + ["cannot find", "has no member"]).contains(where: message.contains)
  }

  /// The name that the error says is not in scope, if no scope in the file could have it.
  var absentName: String? {
    let parts = message.split(separator: "'").map(String.init)
    guard parts.count == 3, parts[0] == "cannot find ", parts[1].first?.isUppercase == true,
      catalog.globals[parts[1]] == nil, catalog.members[parts[1]] == nil
    else { return nil }
    return parts[1]
  }

  /// A repair and where it applies.
  var repair: (repair: Flaw.Repair, offset: Int) {
    let detail = entity.detail
    if let body = detail.bodies.first(where: { Self.holds($0, offset) }) {
      return repair(in: body, around: [])
    }
    if let value = detail.values.first(where: { $0.range.contains(offset) }) {
      return repair(in: value, around: [])
    }
    return repairOfHead(detail)
  }

  private var withdrawal: (Flaw.Repair, Int) { (.withdrawal, entity.range.lowerBound) }

  /// Errors about a block as a whole are at its closing brace.
  private static func holds(_ block: StatementBlock, _ offset: Int) -> Bool {
    block.range.contains(offset) || offset == block.range.upperBound
  }

  private func repair(in block: StatementBlock, around outer: [Statement]) -> (Flaw.Repair, Int) {
    if let statement = block.statements.first(where: { $0.range.contains(offset) }) {
      return repair(in: statement, around: outer)
    }
    let isOpenEnded =
      offset == block.range.upperBound && book.flaw(.blockEnd, of: entity, at: offset) == nil
    return isOpenEnded ? (.blockEnd, offset) : repair(ofLast: outer)
  }

  private func repair(in statement: Statement, around outer: [Statement]) -> (Flaw.Repair, Int) {
    let start = statement.range.lowerBound
    switch replacements.first(where: { $0.start == start })?.kind {
    case .final: return repair(ofLast: outer)
    case .returning(let operands):
      guard let operand = operands.first(where: { $0.contains(offset) }) else {
        return (.finalStop, start)
      }
      return (.operand, operand.lowerBound)
    case nil:
      if let block = statement.blocks.first(where: { Self.holds($0, offset) }) {
        return repair(in: block, around: outer + [statement])
      }
      return repair(ofLast: outer + [statement])
    }
  }

  private func repair(ofLast statements: [Statement]) -> (Flaw.Repair, Int) {
    statements.last.map { (.statement, $0.range.lowerBound) } ?? withdrawal
  }

  private func repairOfHead(_ detail: DeclarationDetail) -> (Flaw.Repair, Int) {
    if let attribute = detail.attributes.first(where: { $0.range.contains(offset) }) {
      return entity.head.members == nil ? withdrawal : (.attribute, attribute.range.lowerBound)
    }
    if let type = detail.inherited.first(where: { $0.range.contains(offset) }) ?? unmet(detail) {
      return (.inheritance, type.range.lowerBound)
    }
    if Self.absenceWords.contains(where: message.contains),
      let inner = detail.types.last(where: { $0.range.contains(offset) }),
      let whole = detail.types.first(where: {
        $0.range.contains(offset) && ($0.name + ".").hasPrefix(inner.name + ".")
      })
    {
      return (.absentType, whole.range.lowerBound)
    }
    if message.contains("does not override"), entity.kind != .property || !entity.has(.isStored) {
      return (.removeOverride, entity.range.lowerBound)
    }
    if message.contains("requires an 'override'") { return (.addOverride, entity.range.lowerBound) }
    return isOpened ? (.staysPrivate, entity.range.lowerBound) : withdrawal
  }

  /// The inherited type that brings the protocol to which the compiler says it does not conform.
  private func unmet(_ detail: DeclarationDetail) -> NameUse? {
    guard message.contains("conform"),
      let name = message.split(separator: "'").dropFirst().last(where: { !$0.contains(" ") })
    else { return nil }
    let wanted = String(name.split(separator: ".").last ?? "")
    return detail.inherited.first { type in
      let resolved = catalog.typeName(type.name, from: entity.path)
      let names = ([resolved] + catalog.ancestors(of: resolved)).compactMap {
        $0.split(separator: ".").last
      }
      let implied = names.flatMap { Self.implied[String($0)] ?? [] }
      return names.contains { $0 == wanted } || implied.contains(wanted)
    }
  }

  private static let implied: [String: [String]] = [
    "Codable": ["Decodable", "Encodable"], "Hashable": ["Equatable"], "Comparable": ["Equatable"],
    "NSSecureCoding": ["NSCoding"],
  ]
}
