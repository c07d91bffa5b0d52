import Basics
import DeviceModel
import Scenarios
import Wire

/// Carries out one job: drives its process, or two in turn, and traces every call.
struct Session {
  private struct Process {
    let program: Runnable
    var launch: any Launch
    var event: LaunchEvent
    var hasBegunAction: Bool = false

    var end: LaunchEnd? {
      if case .ended(let end) = event { end } else { nil }
    }

    mutating func resume(with reply: StorageReply?) throws {
      event = try launch.resume(with: reply)
      while case .beganWrite = event {
        hasBegunAction = true
        event = try launch.resume(with: nil)
      }
    }
  }

  private let job: Job
  private let secrets: [TrackedSecret]
  private var door: Door
  private var calls: Trace = Trace()
  private var processes: [Process] = []
  private var current: Int = 0
  private var budget: LaunchBudget = LaunchBudget()
  /// Whether every call so far was exactly the parent's, so that its trace can be reused.
  private var followsParent: Bool = true

  static func run(_ job: Job, secrets: [TrackedSecret]) throws -> Run {
    var session = Session(job: job, secrets: secrets)
    defer { for process in session.processes { process.launch.abandon() } }
    let run = try session.run()
    guard run.hung else { return run }
    var kept = Trace()
    for call in run.calls.prefix(job.firstNewCall + LaunchBudget.keptCalls) { kept.append(call) }
    return Run(job: job, calls: kept, ends: run.ends)
  }

  private init(job: Job, secrets: [TrackedSecret]) {
    self.job = job
    self.secrets = secrets
    door = Door(for: job)
  }

  /// The calls that this run must repeat, up to and including the one that its last fault strikes.
  private var expected: Slice<Trace> {
    guard let parent = job.parent, let fault = job.faults.last else { return Trace()[...] }
    return parent.calls.prefix(fault.kind.interleaves ? fault.call : fault.call + 1)
  }

  private mutating func run() throws -> Run {
    try begin()
    let expected = expected
    while true {
      try takeTurns()
      guard case .call(let call, let site) = processes[current].event else { break }
      let index = calls.count
      guard !budget.isSpent else { return stoppedAsLooping(at: site) }
      if index < expected.count, processes[current].launch.isCheckpoint == false,
        call != expected[index].call
      {
        followsParent = false
        guard call.shape == expected[index].call.shape else { throw unrepeatable(at: index) }
      }
      if followsParent, index < job.firstNewCall {
        calls.append(expected[index])
        door = expected[index].after
      } else {
        calls.append(try perform(call, at: site))
      }
      try processes[current].resume(with: calls[index].outcome.reply)
    }
    let ends = processes.compactMap { process in process.end.map { (process.program, $0) } }
    let run = Run(job: job, calls: calls, ends: ends)
    guard calls.count >= expected.count || run.hung else { throw unrepeatable(at: calls.count) }
    return run
  }

  /// Resumes from the parent's checkpoint where there is one, and otherwise starts a process.
  private mutating func begin() throws {
    let index = job.firstNewCall
    let switched = job.faults.dropLast().contains { $0.kind == .processSwitch }
    if !switched, let parent = job.parent, job.faults.last?.call == index,
      let checkpoint = parent.calls[index].checkpoint
    {
      let struck = parent.calls[index]
      calls = Trace(first: index, of: parent.calls)
      door = struck.before
      processes.append(
        Process(
          program: job.program, launch: checkpoint, event: .call(struck.call, struck.exchange.site),
          hasBegunAction: struck.isAfterActionBegan))
      return
    }
    var request = job.program.request(on: door.device)
    if let action = job.action {
      switch action.kind {
      case .save(let value): request.write = SecretWrite(secret: action.secretName, value: value)
      case .erase: request.erase = action.secretName
      }
      if job.signsOutFirst { request.erase = action.secretName }
    }
    request.runsBody = job.runsBody
    if !switched, let parent = job.parent {
      request.rehearsed = parent.calls.prefix(index).map(\.exchange)
    }
    try start(job.program, request)
  }

  private mutating func start(_ program: Runnable, _ request: LaunchRequest) throws {
    var request = request
    request.mayBeRecalled = true
    request.minute = job.origin.minute

    request.preemptions = job.faults.filter { $0.process === program }.compactMap(\.preemption)
    request.profile.hashSeed = job.hashSeed(of: program)
    if job.origin.premise == .changed(.newestSystem) {
      request.profile.systemVersion = DeviceProfile.newestSystemVersion
    }
    let launch = try program.build.start(request)
    processes.append(Process(program: program, launch: launch, event: .beganWrite))
    current = processes.count - 1
    try processes[current].resume(with: nil)
  }

  /// Applies a switch that is due, and hands over when the current process has ended or must wait.
  private mutating func takeTurns() throws {
    for fault in job.faults where fault.kind == .processSwitch && fault.call == calls.count {
      if let partner = fault.process {
        try start(partner, partner.request(on: door.device))
      } else {
        current = 0
      }
    }
    guard processes.count == 2 else { return }
    for process in processes where process.end != nil { door.processEnded(process.program.client) }
    if !canGoOn(processes[current]) { current = 1 - current }
  }

  /// To try a file lock again after a refusal is to wait for it.
  private func canGoOn(_ process: Process) -> Bool {
    guard case .call(let call, _) = process.event else { return false }
    guard case .lockFile(_, _, let waits, _) = call else { return true }
    let isRetry = calls.last?.call == call && calls.last?.program === process.program
    return !(waits || isRetry) || !door.device.isBlocked(call, for: process.program.client)
  }

  private mutating func perform(_ call: StorageCall, at site: CallSite) throws -> TracedCall {
    let process = processes[current]
    let before = door
    let index = calls.count
    let outcome: CallOutcome
    do {
      let faults = job.faults.lazy.filter { $0.call == index }
      outcome = try door.pass(call, from: process.program.client, under: faults, secrets: secrets)
    } catch {
      throw NoVerdict(
        "\(process.program.title) uses \(error.name), which keydrill's model does not cover",
        at: process.program.build.frames(at: site).first?.position ?? process.program.position)
    }
    budget.spend(on: outcome)
    return TracedCall(
      exchange: Exchange(call: call, site: site, reply: outcome.reply), outcome: outcome,
      program: process.program, context: process.launch.context,
      isAfterActionBegan: process.hasBegunAction, before: before,
      after: door, checkpoint: process.launch.isCheckpoint ? process.launch : nil)
  }

  private func stoppedAsLooping(at site: CallSite) -> Run {
    var end = LaunchEnd()
    end.failure = LaunchFailure(.hung, detail: "it keeps making storage calls", site: site)
    let ends = processes.enumerated().map { index, process in
      (process.program, index == current ? end : process.end ?? LaunchEnd())
    }
    return Run(job: job, calls: calls, ends: ends)
  }

  private func unrepeatable(at index: Int) -> SearchCutShort {
    let traced = expected[index]
    return .unrepeatable(traced.program, site: traced.exchange.site, call: index + 1)
  }
}
