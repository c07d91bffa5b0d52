import DeviceModel
import Results
import Wire

/// One injected fault.
struct Fault: Sendable {
  /// The `call` of a fault that is there before the process starts.
  static let atLaunch: Int = -1
  static let injectedErrors: [Status] = [
    .interactionNotAllowed, .missingEntitlement, .notAvailable, .io,
  ]

  var kind: FaultKind
  /// The index of the call that it strikes just before.
  var call: Int
  /// What the one call that it strikes gives. A full disk with none stays full.
  var status: Status?
  /// The process that a first switch starts, or that is preempted.
  var process: Runnable?
  var preemption: Preemption?
  /// Whether this crash is only the user's leaving before late work has run, which is no fault.
  var isCutOff: Bool = false
  /// For a power loss, the index of the first defaults write that is dropped.
  var dropsFrom: Int?
  /// Whether the scenario leaves it open if this can happen to the app.
  var isInDoubt: Bool = false

  init(_ kind: FaultKind, at call: Int, status: Status? = nil) {
    self.kind = kind
    self.call = call
    self.status = status
  }

  /// The fault in words.
  var summary: String {
    let code = status.map { "\($0.code)" } ?? ""
    switch kind {
    case .crash:
      return isCutOff
        ? "the user leaves before the work that was put off runs" : "the app is killed"
    case .powerLoss:
      return dropsFrom.map {
        "the power fails, and defaults writes from call \($0 + 1) on are lost"
      }
        ?? "the power fails"
    case .error: return "the next call fails with \(code)"
    case .outage: return "the keychain stops answering"
    case .lock:
      return call == Self.atLaunch
        ? "the launch comes while the device is locked" : "the device locks"
    case .beforeFirstUnlock: return "the launch comes after a reboot, before the first unlock"
    case .lockedNotFound:
      return
        (call == Self.atLaunch ? "the launch comes before the first unlock" : "the device locks")
        + ", and locked items read as not found"
    case .unlock: return "the user unlocks the device"
    case .auth: return status == .userCanceled ? "the user cancels" : "authentication fails"
    case .garble: return "the next write will read back altered"
    case .diskFull:
      return status == nil ? "the disk is full from here on" : "the disk is full for the next call"
    case .processSwitch:
      return process.map { "\($0.name ?? "the app") starts" } ?? "the first process goes on"
    case .preempt:
      return preemption?.reordering == .earlyWrite
        ? "the user saves or signs out while the launch's work is in flight"
        : "another thread goes first"
    }
  }

  /// The behaviour behind this fault that Apple's source does not confirm.
  var assumptions: [String] {
    let sealed = "before the first unlock, stored defaults read as absent and writes take effect"
    let hidden = Assumption.lockedReadsAsMissing
    switch kind {
    case .beforeFirstUnlock: return [sealed]
    case .lockedNotFound: return call == Self.atLaunch ? [sealed, hidden] : [hidden]
    case .lock:
      let locked = "under complete data protection, a launch on a locked device finds no defaults"
      return call == Self.atLaunch ? [locked] : []
    case .powerLoss:
      let reordered =
        "a power loss can drop the latest defaults writes and keep later keychain commits"
      return dropsFrom == nil ? [] : [reordered]
    case .crash, .error, .outage, .unlock, .auth, .garble, .diskFull, .processSwitch, .preempt:
      return []
    }
  }
}

extension FaultKind {
  /// Whether it is something that one call does, and not something that happens between calls.
  var belongsToOneCall: Bool {
    switch self {
    case .error, .outage, .auth, .garble, .diskFull, .beforeFirstUnlock: true
    case .crash, .powerLoss, .processSwitch, .preempt, .lock, .lockedNotFound, .unlock: false
    }
  }

  /// Whether it lets another thread or process run.
  var interleaves: Bool {
    switch self {
    case .processSwitch, .preempt: true
    case .crash, .powerLoss, .error, .outage, .lock, .beforeFirstUnlock, .lockedNotFound, .unlock,
      .auth, .garble, .diskFull:
      false
    }
  }
}
