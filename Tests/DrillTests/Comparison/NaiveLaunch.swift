import DeviceModel
import Results
import Scenarios
import Wire

@testable import Drill

/// One launch from its very start, with every fault really carried out, crashes too.
struct NaiveLaunch {
  enum Harm: Equatable {
    case crash
    case powerLoss(dropping: Int)
    case error(Status)
    case outage
    case lock(hides: Bool)
    case reboot(hides: Bool)
    case unlock
    case refusal(PromptAnswer)
    case garble
    case diskFull(lasts: Bool)
    case start(process: Int)
    case switchBack
    case preempt(Preemption)

    var kind: FaultKind {
      switch self {
      case .crash: .crash
      case .powerLoss: .powerLoss
      case .error: .error
      case .outage: .outage
      case .lock(let hides): hides ? .lockedNotFound : .lock
      case .reboot(let hides): hides ? .lockedNotFound : .beforeFirstUnlock
      case .unlock: .unlock
      case .refusal: .auth
      case .garble: .garble
      case .diskFull: .diskFull
      case .start, .switchBack: .processSwitch
      case .preempt: .preempt
      }
    }
  }

  struct Call {
    let program: Runnable
    let line: Int?
    let isInAction: Bool
    let outcome: CallOutcome
    let before: Store
    let after: Store
  }

  private struct Process {
    let program: Runnable
    var launch: any Launch
    var event: LaunchEvent = .beganWrite
    var isInAction = false

    mutating func resume(with reply: StorageReply?) throws {
      event = try launch.resume(with: reply)
      guard case .beganWrite = event else { return }
      isInAction = true
      try resume(with: nil)
    }

    var end: LaunchEnd? { if case .ended(let end) = event { end } else { nil } }
  }

  let program: Runnable
  let action: UserAction?
  let harms: [(at: Int, harm: Harm)]
  private(set) var store: Store
  private(set) var calls: [Call] = []
  /// What could strike each call, and the end.
  private(set) var options: [[Harm]] = []
  private(set) var isInterrupted = false
  /// Whether every process had come to its end, even if the power failed just then.
  private(set) var reachedEnd = false
  private(set) var dependedOnOrder = false

  private let plan: Plan
  private var device: Device
  private var processes: [Process] = []
  private var current = 0
  private var isOut = false
  private var staysFull = false
  private var garbled: Set<Slot> = []
  private var defaultsWrites: [Change] = []

  var ends: [(program: Runnable, end: LaunchEnd)] {
    isInterrupted
      ? [] : processes.compactMap { process in process.end.map { (process.program, $0) } }
  }
  var end: LaunchEnd? { processes[0].end }
  var isInAction: Bool { processes[0].isInAction }

  init(
    _ program: Runnable, on store: Store, plan: Plan, action: UserAction? = nil,
    harms: [(at: Int, harm: Harm)] = [], reversed: Bool = false, runsBody: Bool = true
  ) throws {
    (self.program, self.action, self.harms, self.plan) = (program, action, harms, plan)
    self.store = store
    device = Device(store: store)
    if case .reboot(let hides)? = harms.first?.harm {
      device = Device(store: store, lockState: .beforeFirstUnlock)
      device.hidesLockedItems = hides
    }
    device.reversesOrder = reversed
    var request = program.request(on: device)
    request.runsBody = runsBody
    request.preemptions = harms.compactMap {
      if case .preempt(let chance) = $0.harm { chance } else { nil }
    }
    if let action {
      switch action.kind {
      case .save(let value): request.write = SecretWrite(secret: action.secretName, value: value)
      case .erase: request.erase = action.secretName
      }
    }
    try start(program, request)
    while try step() {}
  }

  private mutating func start(_ program: Runnable, _ request: LaunchRequest) throws {
    processes.append(Process(program: program, launch: try program.build.start(request)))
    current = processes.count - 1
    try processes[current].resume(with: nil)
  }

  private mutating func step() throws -> Bool {
    let due = harms.filter { $0.at == calls.count }.map(\.harm)
    for harm in due {
      if case .start(let index) = harm {
        let partner = plan.programsUnderTest[index]
        try start(partner, partner.request(on: device))
      }
      if harm == .switchBack { current = 0 }
    }
    if processes[current].end != nil { current = processes.count - 1 - current }
    reachedEnd = processes[current].end != nil
    options.append([.crash] + defaultsWrites.indices.map { .powerLoss(dropping: $0 + 1) })
    for harm in due where harm.kind == .crash || harm.kind == .powerLoss {
      if case .powerLoss(let count) = harm {
        for change in defaultsWrites.suffix(count).reversed() { store[change.slot] = change.old }
      }
      isInterrupted = true
      return false
    }
    guard case .call(let call, let site) = processes[current].event else { return false }
    let process = processes[current]
    options[calls.count] += switches + failures(of: call)
    options[calls.count] += process.launch.context.chances.map(Harm.preempt)
    let outcome = try perform(call, as: process.program, under: due)
    calls.append(
      Call(
        program: process.program, line: process.program.build.frames(at: site)[0].position.line,
        isInAction: process.isInAction, outcome: outcome, before: store, after: device.store))
    store = device.store
    try processes[current].resume(with: outcome.reply)
    return true
  }

  private var switches: [Harm] {
    guard program.isUnderTest, action == nil, !calls.isEmpty else { return [] }
    guard processes.count == 1 else {
      let isFirstWaiting = current == 1 && processes[0].end == nil
      return isFirstWaiting && !harms.contains { $0.harm == .switchBack } ? [.switchBack] : []
    }
    return plan.programsUnderTest.indices.filter { plan.programsUnderTest[$0] !== program }
      .map { .start(process: $0) }
  }

  private func failures(of call: StorageCall) -> [Harm] {
    guard call.isKeychainCall || call.isFileCall else { return [] }
    let locks: [Harm] =
      device.lockState == .unlocked ? [.lock(hides: false), .lock(hides: true)] : [.unlock]
    if case .writeFile(_, .some, _) = call {
      return locks + [.diskFull(lasts: false), .diskFull(lasts: true)]
    }
    guard call.isKeychainCall else { return locks }
    return Fault.injectedErrors.map(Harm.error) + [.outage] + locks
  }

  private mutating func perform(_ call: StorageCall, as program: Runnable, under due: [Harm]) throws
    -> CallOutcome
  {
    var injected: Status?
    for harm in due {
      switch harm {
      case .error(let status): injected = status
      case .outage: isOut = true
      case .lock(let hides):
        device.lock()
        device.hidesLockedItems = hides
      case .unlock: device.unlock()
      case .diskFull(let lasts): staysFull = staysFull || lasts
      case .refusal(let answer): device.promptAnswer = answer
      case .crash, .powerLoss, .reboot, .garble, .start, .switchBack, .preempt: break
      }
    }
    device.isDiskFull = staysFull || due.contains(.diskFull(lasts: false))
    defer { device.promptAnswer = .approve }
    if call.isKeychainCall, let status = injected ?? (isOut ? .notAvailable : nil) {
      return CallOutcome(StorageReply(status))
    }
    var outcome = try device.perform(call, as: program.client)
    dependedOnOrder = dependedOnOrder || outcome.dependedOnOrder
    if outcome.prompted { options[calls.count] += [.refusal(.cancel), .refusal(.fail)] }
    if call.writesDefaults { defaultsWrites += outcome.changes }
    for change in outcome.changes where change.new == nil || call.writesKeychainValue {
      garbled.remove(change.slot)
      guard action == nil, change.new != nil else { continue }
      let bytes = change.new?.value?.bytes
      let matters = plan.secrets.contains {
        $0.value == bytes || $0.newPattern.secret == bytes || $0.to.names(change.slot, change.new)
      }
      if matters { options[calls.count].append(.garble) }
      if due.contains(.garble) { garbled.insert(change.slot) }
    }
    if let slot = outcome.returned.first, garbled.contains(slot),
      let bytes = outcome.reply.value?.bytes
    {
      let altered = plan.secrets.compactMap { $0.pattern.altered(in: bytes) }.first
      let flipped = SecretBytes(bytes.exposed.dropLast() + bytes.exposed.suffix(1).map { $0 ^ 1 })
      outcome.reply.value = .data(altered ?? flipped)
      outcome.returned = []
    }
    return outcome
  }
}
