import Basics
import DeviceModel
import Results
import Scenarios

/// Sorts findings into causes: the things to fix. One change to the code mends all of a cause.
struct CauseGrouping {
  /// Something that two findings can have in common which makes them one cause.
  private enum Root: Hashable {
    case line(SourcePosition, stage: Int, Defect?)
    /// The call that takes a secret away.
    case removal(CallSite, stage: Int)
    /// The write whose failure is overlooked, however much is removed after it.
    case overlookedWrite(CallSite, stage: Int)
    /// The default that says "done".
    case flag(Slot)
    /// The read whose answer sent the launch the wrong way.
    case misleadingRead(CallSite, stage: Int)
    /// A file whose code runs on a locked device, which one wait for the unlock prevents.
    case runsWhileLocked(file: String, stage: Int)
    /// The way in which the app reads one secret.
    case reader(SecretID)
    /// Code that does not find a secret, and so cannot replace it or remove it either.
    case looksElsewhere(SecretID, path: [Int])
    /// A mistake that is not in the code, and so is one however many lines it shows at.
    case entitlements(Defect)
  }

  /// What is wrong with a line in one of these ways has nothing to do with what else is.
  private static let separateDefects: Set<Defect> = [
    .logged, .storedInClear, .traps, .hangs, .errorAsAbsent, .signOutLeavesCopy, .weakerProtection,
    .keyLeftBehind, .purgeablePlace,
  ]

  /// What is said of a read, a save and a sign-out that miss the secret.
  private static let missingDefects: Set<Defect> = [
    .notMoved, .queryMisses, .rejectedCall, .missingGroup, .lostAccess, .saveHasNoEffect,
    .signOutLeavesCopy, .flagNeverSet,
  ]

  /// The positions of the witnesses, the worst first.
  let ranking: [Int]
  /// For each witness, the position of the worst one that has the same cause.
  let leaders: [Int]

  init(_ witnesses: [Witness]) {
    let gravities = witnesses.map(Gravity.init)
    let ranking = witnesses.indices.sorted { (gravities[$1], $0) < (gravities[$0], $1) }
    var causes: [(roots: Set<Root>, members: [Int])] = []
    for index in ranking {
      var joined = (roots: Self.roots(of: witnesses[index]), members: [index])
      let related = causes.indices.filter { !causes[$0].roots.isDisjoint(with: joined.roots) }
      for other in related.reversed() {
        let cause = causes.remove(at: other)
        joined = (cause.roots.union(joined.roots), cause.members + joined.members)
      }
      causes.insert(joined, at: related.first ?? causes.count)
    }
    var leaders = Array(witnesses.indices)
    for cause in causes {
      for member in cause.members { leaders[member] = cause.members[0] }
    }
    self.ranking = ranking
    self.leaders = leaders
  }

  private static func roots(of witness: Witness) -> Set<Root> {
    let diagnosis = witness.violation.diagnosis
    let defect = diagnosis.defect
    let stage = witness.key.stage
    // With no call to blame, the line is only that of the build in the scenario.
    let isSeparate = separateDefects.contains(defect) || diagnosis.blame.site == nil
    var roots: Set<Root> = [.line(witness.key.position, stage: stage, isSeparate ? defect : nil)]
    if diagnosis.blame.failedSite != nil {
      roots.insert(.line(diagnosis.blame.framesOfCall[0].position, stage: stage, nil))
    }
    if defect == .ignoredWriteStatus, let write = diagnosis.blame.failedSite {
      roots.insert(.overlookedWrite(write, stage: stage))
    }
    if let call = diagnosis.removal ?? diagnosis.blame.call, !isSeparate,
      call.changes.contains(where: { $0.new == nil })
    {
      roots.insert(.removal(call.exchange.site, stage: stage))
    }
    // A copy in the clear that stays is the same copy.
    if defect == .sourceLeft {
      roots.insert(.line(witness.key.position, stage: stage, .storedInClear))
    }
    if let flag = diagnosis.flag { roots.insert(.flag(flag)) }
    if defect == .lostAccess || defect == .missingGroup { roots = [.entitlements(defect)] }
    if defect == .errorAsAbsent, let secret = witness.key.secret, let call = witness.frames.last {
      roots.formUnion([.reader(secret), .line(call.position, stage: stage, defect)])
    }
    if defect == .lockedLooksFresh || defect == .doneWhileLocked {
      roots.insert(.runsWhileLocked(file: witness.key.position.file, stage: stage))
    }
    let state = witness.violation.state
    if let secret = witness.key.secret, state.circumstances.unreadable.contains(secret),
      state.faultCount == 0 || witness.check == .erasable, missingDefects.contains(defect)
    {
      roots.insert(.looksElsewhere(secret, path: state.path))
    }
    if let read = misleadingRead(behind: witness.violation) {
      roots.insert(.misleadingRead(read.exchange.site, stage: stage))
    }
    return roots
  }

  /// A wipe removes each key on a line of its own, but is decided once.
  private static func misleadingRead(behind violation: Violation) -> TracedCall? {
    let earlier = violation.state.lastCalls.prefix { $0 !== violation.blame.call }
    if violation.diagnosis.defect == .lockedLooksFresh {
      return earlier.last(where: \.readsSealedDefault)
    }
    return violation.diagnosis.defect == .failedReadAsMissing
      ? earlier.first(where: \.isFailedRead) : nil
  }
}
