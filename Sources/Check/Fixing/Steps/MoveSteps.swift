import Basics
import Declarations
import Probes
import SyntaxFacts

/// A statement that writes to the keychain, and those around it that take its success for granted.
struct MoveSteps {
  /// The methods of `UserDefaults` and `FileManager` that remove a value or record one.
  private static let plainChanges: Set<String> = ["set", "setValue", "removeObject", "removeItem"]

  let body: Body
  let access: Access
  let write: Statement
  /// The deletes before it of the very item that it writes.
  private(set) var clearings: [Statement] = []
  /// The other removals and marks that come before it.
  private(set) var early: [Statement] = []
  /// Those that follow it directly.
  private(set) var late: [Statement] = []
  /// Whether all that follows it is part of the move, so that a failure may return.
  private(set) var mayReturn: Bool = true

  /// Whether something is removed or marked after it.
  private(set) var isFollowedUp: Bool = false

  private let code: StorageCode
  private var entity: Entity { body.entity }

  static func all(in body: Body, of code: StorageCode) -> [MoveSteps] {
    var all = code.graph.accesses(in: body.entity).compactMap { access -> MoveSteps? in
      guard access.effects.contains(.writesKeychain), let statement = access.mention?.statement,
        body.block.range.contains(statement.range.lowerBound)
      else { return nil }
      return MoveSteps(statement, making: access, in: body, of: code)
    }.distinct(by: \.write.range).sorted { $0.write.range.lowerBound < $1.write.range.lowerBound }
    // What is early for several writes waits for the last, and what follows a write is in its place.
    var taken = Set(all.flatMap { $0.clearings + $0.late }.map(\.range))
    for index in all.indices.reversed() {
      all[index].early.removeAll { !taken.insert($0.range).inserted }
    }
    return all
  }

  private init(_ write: Statement, making access: Access, in body: Body, of code: StorageCode) {
    self.body = body
    self.access = access
    self.write = write
    self.code = code
    let blocks = ([body.block] + (access.mention?.enclosing ?? []).flatMap(\.blocks))
      .filter { $0.range.contains(write.range.lowerBound) }
    let before = blocks.flatMap(\.statements).filter {
      $0.range.upperBound <= write.range.lowerBound
    }
    clearings = before.filter(isClearing)
    early = before.filter { isConsequence($0) && !isClearing($0) }
    let next =
      blocks.last?.statements.filter { $0.range.lowerBound >= write.range.upperBound } ?? []
    late = Array(next.prefix(while: isConsequence))
    let rest = blocks.flatMap(\.statements).filter { $0.range.lowerBound >= write.range.upperBound }
    isFollowedUp = rest.flatMap(\.withNested).contains(where: isConsequence)
    mayReturn = rest.allSatisfy { statement in
      statement.form == .exit
        || statement.withNested.contains { isConsequence($0) || !accesses(in: $0).isEmpty }
    }
  }

  /// A read of the same place through the same wrapper, as the type spells it elsewhere.
  var readBack: Access? {
    let siblings = entity.owner.map(code.catalog.members(ofType:)) ?? [entity]
    return ([entity] + siblings).flatMap(code.graph.accesses(in:)).first { read in
      let usesLocals =
        read.caller != entity
        && read.caller.mentions(in: read.range).contains { $0.chain.root == .local }
      return read.effects == .readsKeychain && !read.callees.isEmpty && !usesLocals
        && namesSamePlace(read)
    }
  }

  /// The arguments of the write that do not name its place.
  func values(besides read: Access) -> [String] {
    Self.arguments(of: access).filter { !Self.arguments(of: read).contains($0) }
  }

  /// A statement that only removes something, or records that work is done.
  private func isConsequence(_ statement: Statement) -> Bool {
    if entity.file.hasText("defer", at: statement.range.lowerBound) {
      return statement.blocks.flatMap(\.statements).allSatisfy(isConsequence)
    }
    guard [.call, .assignment, .value].contains(statement.form),
      let chain = statement.references.first
    else { return false }
    let effects = accesses(in: statement).map(\.effects).union
    let changesPlain =
      code.plain.uses(in: entity).contains {
        $0.mention?.statement.range == statement.range && $0.effects.contains(.changesPlain)
      }
      || (effects.isEmpty && chain.links.last.map { Self.plainChanges.contains($0.name) } == true)
    return !effects.contains(.writesKeychain) && (changesPlain || effects.overlaps(.changes))
  }

  func deletesFromKeychain(_ statement: Statement) -> Bool {
    accesses(in: statement).contains { $0.effects.contains(.deletesFromKeychain) }
  }

  private func isClearing(_ statement: Statement) -> Bool {
    isConsequence(statement)
      && accesses(in: statement).contains {
        $0.effects.contains(.deletesFromKeychain) && namesSamePlace($0)
      }
  }

  private func accesses(in statement: Statement) -> [Access] {
    code.graph.accesses(in: entity).filter { statement.range.contains($0.range.lowerBound) }
  }

  private func namesSamePlace(_ other: Access) -> Bool {
    Self.receiver(of: other) == Self.receiver(of: access)
      && Set(Self.arguments(of: other)).isSubset(of: Self.arguments(of: access))
  }

  private static func receiver(of access: Access) -> [String] {
    access.mention?.chain.links.prefix(access.linkIndex).map(\.name) ?? []
  }

  private static func arguments(of access: Access) -> [String] {
    (access.span?.arguments ?? []).map(access.caller.file.text(of:))
  }
}
