import DeviceModel
import Results
import Scenarios
import Wire

@testable import Drill

/// The search as the manual words it, with nothing shared or skipped: every launch from its start,
/// every crash really run, a lock at every call. It skips only a story that it has told already,
/// going by a full description of the device and of the past.
struct NaiveExplorer {
  /// A device, and everything about its past that a check asks for.
  struct Moment {
    var store: Store
    var path: [Int]
    var faults = 0
    var streak = 0
    var isFresh = true
    var hasAppRun = false
    var deed: (action: UserAction, isAcknowledged: Bool)?

    var stage: Int { path[path.count - 1] }
  }

  /// A store spelled out from its entries, so that nothing rests on `Store.==` or its fingerprint.
  struct Contents: Hashable {
    private struct Row: Hashable {
      let key: ItemKey
      let accessibility: Accessibility
      let accessControl: UInt64
      let data: SecretBytes?
      /// Whether a persistent reference to it is among the values.
      let isReferenced: Bool
    }

    private let rows: Set<Row>
    private let values: [Slot: StoredValue]

    init(_ store: Store) {
      let references = store.values.compactMap(\.value.bytes?.exposed).filter { $0.count == 20 }
      rows = Set(
        store.items.map { item in
          let number = withUnsafeBytes(of: item.referenceNumber.bigEndian, Array.init)
          return Row(
            key: item.key, accessibility: item.accessibility,
            accessControl: UInt64(item.accessControl.rawValue), data: item.data,
            isReferenced: references.contains { $0.suffix(8).elementsEqual(number) })
        })
      values = Dictionary(uniqueKeysWithValues: store.values.map { ($0.key, $0.value) })
    }
  }

  struct Situation: Hashable {
    let contents: Contents
    let isFresh: Bool
    let hasAppRun: Bool
    let action: UserAction?
    let isAcknowledged: Bool?

    init(_ moment: Moment) {
      contents = Contents(moment.store)
      (isFresh, hasAppRun) = (moment.isFresh, moment.hasAppRun)
      (action, isAcknowledged) = (moment.deed?.action, moment.deed?.isAcknowledged)
    }
  }

  private struct Story: Hashable {
    let situation: Situation
    let path: [Int]
    let faults: Int
    let streak: Int
  }

  let plan: Plan
  let depth: Int
  let kinds: Set<FaultKind>
  /// Each store that the build under test is launched on, with the fewest faults that it takes.
  private(set) var stores: [Contents: Int] = [:]
  var checks: NaiveChecks
  private let bystanders: Bystanders
  private var told: Set<Story> = []

  init(plan: Plan, seeded: Store, depth: Int, kinds: Set<FaultKind>) throws {
    (self.plan, self.depth, self.kinds) = (plan, depth, kinds)
    checks = NaiveChecks(plan: plan)
    bystanders = Bystanders(for: plan)
    let first = Moment(store: seeded, path: [0])
    try learnBaselines(after: first)
    for update in updates(of: first) { try explore(update) }
  }

  private mutating func learnBaselines(after moment: Moment) throws {
    for update in updates(of: moment) {
      let launch = try NaiveLaunch(plan.programs[update.stage][0], on: update.store, plan: plan)
      if update.stage == plan.lastStage {
        try checks.learn(baseline: launch, from: update, earlier: moment.store)
      } else {
        try learnBaselines(after: Moment(store: launch.store, path: update.path))
      }
    }
  }

  private mutating func updates(of moment: Moment) -> [Moment] {
    plan.successors(of: moment.stage).map { stage in
      var store = moment.store
      for event in plan.scenario.builds[stage].events { store.apply(event) }
      checks.judge(installing: stage, from: moment, giving: store)
      if stage == plan.lastStage {
        for (slot, entry) in bystanders.entries { store[slot] = entry }
      }
      return Moment(store: store, path: moment.path + [stage], faults: moment.faults)
    }
  }

  private mutating func explore(_ moment: Moment) throws {
    let story = Story(
      situation: Situation(moment), path: moment.path, faults: moment.faults, streak: moment.streak)
    guard moment.streak < 3, told.insert(story).inserted else { return }
    guard moment.stage == plan.lastStage else {
      return try follow(plan.programs[moment.stage][0], from: moment, action: nil, harms: [])
    }
    let contents = story.situation.contents
    stores[contents] = min(stores[contents] ?? moment.faults, moment.faults)
    try checks.judge(moment)
    for program in plan.programsUnderTest {
      try follow(program, from: moment, action: nil, harms: [])
    }
    for (program, action) in plan.actions where moment.deed == nil {
      try follow(program, from: moment, action: action, harms: [])
    }
  }

  private mutating func follow(
    _ program: Runnable, from origin: Moment, action: UserAction?,
    harms: [(at: Int, harm: NaiveLaunch.Harm)], reversed: Bool = false
  ) throws {
    let launch = try NaiveLaunch(
      program, on: origin.store, plan: plan, action: action, harms: harms, reversed: reversed)
    try checks.judge(launch, from: origin)
    if let next = try moment(after: launch, from: origin) {
      for moment in program.isUnderTest ? [next] : updates(of: next) { try explore(moment) }
    }
    if launch.dependedOnOrder, !reversed {
      try follow(program, from: origin, action: action, harms: harms, reversed: true)
    }
    guard origin.faults + harms.count < depth, !launch.isInterrupted,
      origin.deed?.action.isErase != true
    else { return }
    var next: [(at: Int, harm: NaiveLaunch.Harm)] =
      harms.isEmpty ? [(-1, .reboot(hides: false)), (-1, .reboot(hides: true))] : []
    for (index, options) in launch.options.enumerated() where index >= harms.last?.at ?? 0 {
      next += options.map { (index, $0) }.filter { new in !harms.contains { $0 == new } }
    }
    // Without `crash`, a power loss that drops nothing is one.
    for harm in next
    where kinds.contains(harm.harm.kind) || (harm.harm == .crash && kinds.contains(.powerLoss)) {
      try follow(program, from: origin, action: action, harms: harms + [harm], reversed: reversed)
    }
  }

  /// A lock that changes no answer is an unharmed launch, and counts towards the three in a row.
  private func isUneventful(_ launch: NaiveLaunch, from origin: Moment) throws -> Bool {
    guard launch.action == nil else { return false }
    guard !launch.harms.isEmpty else { return true }
    let isOnlyLocked = launch.harms.allSatisfy {
      [.lock(hides: false), .lock(hides: true)].contains($0.harm)
    }
    guard isOnlyLocked else { return false }
    let unharmed = try NaiveLaunch(launch.program, on: origin.store, plan: plan)
    return unharmed.calls.map(\.outcome.reply.status) == launch.calls.map(\.outcome.reply.status)
  }

  private func moment(after launch: NaiveLaunch, from origin: Moment) throws -> Moment? {
    var next = origin
    next.store = launch.store
    next.faults += launch.harms.count
    next.streak = try isUneventful(launch, from: origin) ? origin.streak + 1 : 0
    next.isFresh = false
    next.hasAppRun =
      origin.hasAppRun || plan.extensions.isEmpty || (launch.program.isApp && launch.harms.isEmpty)
    guard let action = launch.action else { return next }
    let succeeded =
      launch.reachedEnd && launch.end?.writeFailed == false && launch.end?.failure == nil
    if action.isErase {
      next.deed = (action, true)
      return succeeded && !launch.isInterrupted ? next : nil
    }
    if launch.calls.contains(where: { $0.isInAction && !$0.outcome.changes.isEmpty }) {
      next.deed = (action, succeeded)
    }
    return next
  }
}
