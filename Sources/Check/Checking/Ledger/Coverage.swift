import Basics
import Declarations
import Probes

/// Which of a version's storage code its launches have run.
struct Coverage {
  private static let mostWrappers: Int = 2

  private let version: Version

  private let lines: CallLog.Lines
  private let keychainLines: CallLog.Lines
  private var code: AppCode { version.code }

  init(_ version: Version) {
    self.version = version
    lines = version.log.lines { _ in true }
    keychainLines = version.log.lines(where: \.isKeychainCall)
  }

  /// Whether it has run, or only hands on, through wrappers that have not changed, to one that has.
  func covers(_ access: Access, beside counterpart: Counterpart?, depth: Int = 0) -> Bool {
    let isAsBefore = counterpart?.has(access) == true
    if hasRun(access, isAsBefore: isAsBefore) { return true }
    guard let counterpart, isAsBefore, !access.callees.isEmpty, depth < Self.mostWrappers else {
      return false
    }
    return access.callees.allSatisfy { wrapper in
      guard code.storage.wrappers.isWrapper(wrapper), counterpart.has(wrapper) else { return false }
      return code.graph.accesses(in: wrapper).allSatisfy { inner in
        inner.effects.overlaps(.keychain)
          ? covers(inner, beside: counterpart, depth: depth + 1) : counterpart.has(inner)
      }
    }
  }

  /// `isAsBefore` says that the baseline has the same statement under the same conditions.
  func hasRun(_ access: Access, isAsBefore: Bool) -> Bool {
    let entity = access.caller
    let isLifted = version.finished.contains { $0.isLifted && $0.accesses.contains(access) }
    guard let statement = access.mention?.statement else { return isLifted || hasRun(entity) }
    if wasOnStack(access) { return true }
    let isRead = !access.effects.overlaps(.changes)
    if hasRun(access.holder) {
      // Work that has waited, or has been handed to a queue, no longer has its caller on the stack.
      let isDetached = entity.waits(in: statement) && access.callees.contains(where: hasRun)
      if isRead || isAsBefore || isDetached || isAlwaysMade(access) { return true }
    }
    // The same call as before, of a wrapper that has been run for other secrets.
    if isAsBefore, !access.callees.isEmpty, access.callees.contains(where: hasRun) { return true }
    guard isLifted else { return false }
    // Out of its declaration a call shows its place, but not what comes before and after it.
    let hasOrder = code.movers.contains(access.holder) || code.launchChanges.contains(access)
    return isRead || isAsBefore || !hasOrder
  }

  /// Whether its statement has led to a storage call.
  func wasOnStack(_ access: Access) -> Bool {
    // One `guard` may read the old place and write the new, and leave between the two.
    let isMove = access.effects.overlaps(.changesKeychain) && code.movers.contains(access.holder)
    let file = access.caller.file
    let seen = (isMove ? keychainLines : lines)[file.source.path, default: []]
    let head = access.mention?.statement.head ?? []
    return head.contains { seen.contains(where: file.lines(of: $0).contains) }
  }

  /// With the line that would get past it, where there is one.
  func whyNotRun(_ access: Access) -> String {
    let probes = (code.entries + code.probes).filter {
      $0.accesses.contains(access) || ($0.entity == access.holder && !$0.isLifted)
    }
    let obstacles = probes.compactMap { version.obstacles[$0] }
    guard
      let obstacle = obstacles.first(where: { $0.position != access.holder.position })
        ?? obstacles.first
    else {
      return hasRun(access.holder)
        ? "no launch came to this line\nhelp: write a scenario that does"
        : "keydrill found no way to call it\nhelp: write a scenario that calls it"
    }
    let place =
      obstacle.position.flatMap { $0 == access.holder.position ? nil : "it stops at \($0): " } ?? ""
    // A stop names every library that is absent. The first is enough to show the command.
    let lines = obstacle.message.split(separator: "\n").map { $0.trimmingPrefix("  ") }
    return place + lines.prefix(2).joined(separator: "\n")
  }

  /// A call may be made and then, behind a guard of its own, use no storage.
  private func isAlwaysMade(_ access: Access) -> Bool {
    let isSkipped = access.callees.contains { callee in
      version.spec.skip.contains { callee.path.hasSuffix($0.value) }
    }
    guard let mention = access.mention, !isSkipped, !code.storage.wrappers.isSite(access) else {
      return false
    }
    let isLaterClause =
      !mention.statement.blocks.isEmpty
      && mention.statement.references.contains { $0.offset < mention.chain.offset }
    // A view's `.task` has been run on its own, whatever is around it.
    let action = mention.enclosing.last?.references.flatMap(\.links).map(\.name) ?? []
    let screens = version.finished.filter { $0.isScreen && $0.accesses.contains(access) }
    if !screens.isDisjoint(with: code.departures), access.caller.has(.infersType) { return true }
    let isAction = !screens.isEmpty && !LaunchWriter.appearances.isDisjoint(with: action)
    let conditions = access.caller.conditions(around: mention)
    return !isLaterClause && conditions.count == (isAction ? mention.enclosing.count : 0)
  }

  private func hasRun(_ entity: Entity) -> Bool {
    lines[entity.file.source.path]?.contains(where: entity.lines.contains) == true
      || version.finished.contains { $0.entity == entity && !$0.isLifted }
  }
}
