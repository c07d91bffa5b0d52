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
      statement.form == .exit || Self.isLogging(statement)
        || statement.withNested.contains { isConsequence($0) || !accesses(in: $0).isEmpty }
    }
  }

  /// A read of the same place through the same wrapper, as the app spells it elsewhere.
  var readBack: Access? {
    let siblings = entity.owner.map(code.catalog.members(ofType:)) ?? [entity]
    // A call on a type means the same anywhere.
    let isOnType = Self.receiver(of: access).first?.first?.isUppercase == true
    let others = isOnType ? code.graph.entities.filter { $0.file.module == entity.file.module } : []
    return ([entity] + siblings + others).flatMap(code.graph.accesses(in:)).first { read in
      let usesLocals =
        read.caller != entity
        && read.caller.mentions(in: read.range).contains { $0.chain.root == .local }
      // A read may move things on the way, so it is told from a save by what it gives.
      let givesValue = read.callees.first.map {
        ["Data", "String"].contains($0.detail.result?.name)
      }
      let isRead =
        read.effects == .readsKeychain
        || (read.effects.contains(.readsKeychain) && givesValue == true)
      return isRead && !read.callees.isEmpty && !usesLocals && namesSamePlace(read)
    }
  }

  /// The `if` that makes the write, and nothing else, only when its place is empty.
  var absenceTest: Statement? {
    guard let test = access.mention?.enclosing.last, test.blocks.count == 1,
      test.blocks[0].statements.count == 1
    else { return nil }
    let reads = accesses(in: test).filter { $0 != access && namesSamePlace($0) }
    let head = test.head.first.map(entity.file.text(of:)) ?? ""
    return !reads.isEmpty && head.wholeMatch(of: /if\s[^,&|]*==\s*nil\s*\{?\s*/) != nil ? test : nil
  }

  /// The arguments of the write that do not name its place.
  func values(besides read: Access) -> [String] {
    Self.arguments(of: access).filter { !Self.arguments(of: read).contains($0) }
  }

  /// The `catch` clauses that take the write's error, if it throws one into a `do`.
  var handlers: [StatementBlock]? {
    let attempt = access.mention?.enclosing.last { statement in
      statement.blocks.count > 1 && entity.file.hasText("do", at: statement.range.lowerBound)
        && statement.blocks[0].range.contains(write.range.lowerBound)
    }
    return attempt.map { Array($0.blocks.dropFirst()) }
  }

  private static func isLogging(_ statement: Statement) -> Bool {
    let name = statement.references.first?.links.first?.name ?? ""
    return statement.form == .call
      && name.wholeMatch(of: /(?i)print|(ns|os_|dd)?log(ger|info)?/) != nil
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
    let (own, others) = (Self.arguments(of: access), Self.arguments(of: other))
    // Beside a write that takes a key, a call with no arguments is for every item.
    let isAsNarrow = !others.isEmpty || own.count <= 1
    return Self.receiver(of: other) == Self.receiver(of: access) && isAsNarrow
      && Set(others).isSubset(of: own)
  }

  private static func receiver(of access: Access) -> [String] {
    access.mention?.chain.links.prefix(access.linkIndex).map(\.name) ?? []
  }

  private static func arguments(of access: Access) -> [String] {
    (access.span?.arguments ?? []).map(access.caller.file.text(of:))
  }
}
