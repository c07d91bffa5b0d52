import Basics
import OSSupport
import Scenarios
import Slicing
import Wire

/// One forked process, driven call by call.
final class SwiftLaunch: Launch {
  private static let secondsToDie: Double = 2

  let isCheckpoint: Bool = false
  private(set) var context: CallContext = CallContext()
  /// The tripwires that it came to on the way to its last event.
  private(set) var visits: [TripwireVisit] = []
  /// Whether it has run to its end, and would have done the same with any other seed.
  private(set) var hasIgnoredSeed: Bool = false

  private let pool: WorkerPool
  private let tripwires: [Int: Tripwire]
  private var order: LaunchOrder
  private var worker: Worker?
  private var transcript: Transcript
  private var replies: [StorageReply] = []
  /// Of the rehearsed calls, which the process does not repeat, and then of the others.
  private var sites: [CallSite]
  private var callCount: Int = 0
  private var presumer: Presumer = Presumer(LaunchOrder())
  /// The reply that the process has gone on with, if it did not wait at its last call.
  private var presumed: StorageReply?
  /// Only time spent waiting for this process counts.
  private var secondsLeft: Double = 0
  /// Why keydrill is ending the process, once it is.
  private var limit: LaunchFailure?

  var unrepeatable: NoVerdict {
    NoVerdict("the build does not repeat its calls when run again", at: pool.position)
  }

  init(_ request: LaunchRequest, pool: WorkerPool, tripwires: [Int: Tripwire]) throws {
    self.pool = pool
    self.tripwires = tripwires
    transcript = Transcript(reads: request.reads)
    sites = request.rehearsed.map(\.site)
    order = LaunchOrder(request)
    try begin()
  }

  func resume(with reply: StorageReply?) throws -> LaunchEvent {
    defer { hasIgnoredSeed = hasIgnoredSeed && limit == nil }
    visits = []
    if let reply, replies.count < callCount {
      replies.append(reply)
      if presumed == nil {
        worker?.send(.reply(reply), by: Deadline(after: secondsLeft))
      } else if reply != presumed {
        try startOver()
      }
    }
    return try nextEvent()
  }

  func abandon() {
    // Letting the process reach a point where it listens keeps its parent for the next launch.
    secondsLeft = min(secondsLeft, 0.1)
    let patience = Deadline(after: secondsLeft)
    while let worker {
      // A process that loops on presumed replies never listens.
      if limit == nil, patience.hasPassed { interrupt(because: "it was abandoned") }
      if presumed == nil, replies.count < callCount { worker.send(.stop, by: Deadline(after: 1)) }
      _ = try? nextEvent()
    }
  }

  private func begin() throws {
    worker = try pool.take(for: order)
    secondsLeft = pool.options.timeout
    presumer = Presumer(order)
    worker?.start(order, by: Deadline(after: secondsLeft))
  }

  /// The process went ahead on a reply that it was not to get, so another repeats the true ones.
  private func startOver() throws {
    let (given, knownSites) = (replies, sites.prefix(replies.count))
    abandon()
    sites = Array(knownSites)
    order.rehearsedReplies = given
    // Whatever made one presumption wrong could do so at every later read.
    order.standardDefaults = nil
    transcript = Transcript(reads: order.reads)
    (replies, callCount, limit, hasIgnoredSeed) = (given, 0, nil, false)
    try begin()
    while callCount < given.count {
      if case .ended = try nextEvent() { throw unrepeatable }
    }
    visits = []
  }

  private func nextEvent() throws -> LaunchEvent {
    var deadline = Deadline(after: secondsLeft)
    defer { secondsLeft = deadline.secondsLeft }
    while let worker {
      guard let arrival = try? worker.receive(by: deadline) else {
        self.worker = nil
        throw NoVerdict(
          "the build sent a value that is too large or too deeply nested to store",
          at: pool.position)
      }
      var isLate = false
      switch arrival {
      case .message(let message):
        if let event = handle(message) { return event }
      case .output(let bytes): transcript.addOutput(bytes, site: nil)
      case .timedOut: isLate = true
      case .closed: return try handleClosing(of: worker)
      }
      if limit != nil {
        if deadline.hasPassed { return end(limit) }
      } else if isLate || transcript.isFlooded {
        let seconds = pool.options.timeout.formatted()
        let reason =
          isLate
          ? "it was still running after \(seconds) s (see --timeout)"
          : "it prints more than \(Transcript.mostOutput >> 20) MiB"
        interrupt(because: reason)
        deadline = Deadline(after: secondsLeft)
      }
    }
    return .ended(transcript.ended(by: limit))
  }

  private func interrupt(because reason: String) {
    limit = LaunchFailure(.hung, detail: reason)
    worker?.interrupt()
    secondsLeft = Self.secondsToDie
  }

  private func handle(_ message: BuildMessage) -> LaunchEvent? {
    switch message {
    case .call(let call, let site, let context):
      self.context = context
      presumed = presumedReply(to: call)
      if callCount >= order.rehearsedReplies.count { sites.append(CallSite(site)) }
      callCount += 1
      return .call(call, sites[callCount - 1])
    case .paused: break
    case .beganWrite: return .beganWrite
    case .printed(let bytes, let site): transcript.addOutput(bytes.exposed, site: site)
    case .remark(let remark, let site): transcript.add(remark, site: site)
    case .writeFailed: transcript.addWriteFailure()
    case .read(let secret, let value): transcript.addRead(of: secret, value: value)
    case .readThrew(let secret, let error): transcript.addReadError(of: secret, error)
    case .ignoredSeed: hasIgnoredSeed = true
    case .finished: return end(nil)
    case .stuck(let reason): return end(LaunchFailure(.hung, detail: reason))
    case .reached(let visit):
      pool.tripwires.record(visit)
      visits.append(visit)
      if isStop(visit) { transcript.addStop(afterCalls: callCount) }
    case .died(let status, let site):
      return end(transcript.death(status: Int32(truncatingIfNeeded: status), site: site))
    }
    return nil
  }

  private func isStop(_ visit: TripwireVisit) -> Bool {
    guard case .passedOver(let skipName, _) = tripwires[Int(visit.tripwire)]?.kind else {
      return true
    }
    return skipName == nil && visit.wasGivenClosure
  }

  private func presumedReply(to call: StorageCall) -> StorageReply? {
    let isAvailable = replies.last?.isProtectedDataAvailable ?? order.isProtectedDataAvailable
    let presumed = presumer.reply(to: call, isProtectedDataAvailable: isAvailable)
    return callCount < order.rehearsedReplies.count ? order.rehearsedReplies[callCount] : presumed
  }

  /// With no parent to report it, the end of the socket is the end of the launch.
  private func handleClosing(of worker: Worker) throws -> LaunchEvent {
    let death = transcript.death(status: worker.finalStatus(), site: [])
    self.worker = nil
    guard pool.options.usesPortableLauncher else {
      throw NoVerdict(
        "the process that launches the build has gone: \(death.detail)\n\(transcript.errorText)",
        at: pool.position)
    }
    return end(death)
  }

  private func end(_ failure: LaunchFailure?) -> LaunchEvent {
    // An interrupt may have struck the parent's next child, so that worker is not used again.
    if let worker, limit == nil { pool.giveBack(worker) }
    worker = nil
    return .ended(transcript.ended(by: limit ?? failure))
  }
}
