import Basics
import DeviceModel
import Results
import Scenarios
import Wire

/// The launches that are tried beside the search, each under a `Premise` of its own.
extension Examination {
  /// Each costs a warm process. Two elements keep their order under all of them once in 64 times.
  private static let otherHashSeeds: Int = 6
  static let mostLaunchesInARow: Int = 100

  /// A restore can bring back the marker without the work that it stands for.
  func tryMarkerPreset(from start: State) throws {
    guard let marker = plan.scenario.marker else { return }
    var store = start.store
    store[marker.slot(for: plan.app.client)] = .value(marker.value)
    let summary = "the marker '\(marker.key)' is already set"
    try launchAndJudge(Job(plan.app, from: start.prepared(store, premise: .markerPreset, summary)))
  }

  /// From each state of the new build, goes back to the previous one and forward again.
  func tryRollback(from states: [State]) throws {
    guard plan.scenario.rollsBack else { return }
    for state in states where state.stage == plan.lastStage && state.deed == nil {
      let earlier = installer.reinstall(plan.lastStage - 1, over: state)
      var job = Job(plan.app(of: earlier), from: earlier)
      // The first build's launch plants the secrets, which would hide their loss.
      job.runsBody = earlier.stage > 0
      for back in try launchAndJudge(job) {
        let again = installer.reinstall(plan.lastStage, over: State(after: back))
        try launchAndJudge(Job(plan.app, from: again))
      }
    }
  }

  /// Tries each event once the update is done, and a reinstall after each sign-out.
  func tryDeviceEvents(signedOut: [State]) throws {
    guard !plan.secrets.isEmpty else { return }
    for baseline in evidence.baselines {
      for event in DeviceEvent.allCases { try launch(after: event, on: State(after: baseline)) }
    }
    for state in signedOut { try launch(after: .reinstall, on: state) }
  }

  private func launch(after event: DeviceEvent, on state: State) throws {
    var store = state.store
    store.apply(event)
    let summary = "later, \(event.phrase)"
    try launchAndJudge(
      Job(plan.app, from: state.prepared(store, premise: .afterEvent(event), summary)))
  }

  /// The search keeps to two hash seeds and one version of iOS, and a device does not.
  func trySystemChanges() throws {
    guard plan.app.isCode, !plan.secrets.isEmpty else { return }
    for baseline in evidence.baselines where !baseline.hung {
      let migrated = State(after: baseline)
      for number in 1...Self.otherHashSeeds {
        for state in [baseline.origin, migrated] {
          try launch(with: .hashSeed(number), on: state, "sets and dictionaries have another order")
        }
      }
      guard plan.app.systemVersion < DeviceProfile.newestSystemVersion else { continue }
      let summary = "iOS is later upgraded to \(DeviceProfile.newestSystemVersion.major)"
      try launch(with: .newestSystem, on: migrated, summary)
    }
  }

  /// A launch counter ends the search early, and an app may well do something at the tenth launch.
  func tryManyLaunches(from unfollowed: State?) throws {
    guard let unfollowed, unfollowed.faultCount == 0, unfollowed.deed == nil, plan.app.isCode else {
      return
    }
    let summary = "the app is launched again and again"
    var state = unfollowed.prepared(unfollowed.store, premise: .changed(.manyLaunches), summary)
    for _ in Explorer.longestStreak..<Self.mostLaunchesInARow {
      let run = try launchAndJudge(Job(plan.app, from: state))[0]
      let isSound = try evidence.readableSurvivors(in: state).allSatisfy {
        try evidence.isAsDeclared($0, after: run)
      }
      guard isSound, run.store != state.store else { return }
      state = State(after: run)
    }
  }

  private func launch(with change: Circumstances.SystemChange, on state: State, _ summary: String)
    throws
  {
    let changed = state.prepared(state.store, premise: .changed(change), summary)
    try launchAndJudge(Job(plan.app, from: changed))
  }

  func tryDamagedValues() throws {
    for secret in plan.survivors where !secret.isEnclaveKey {
      for damage in Damage.allCases {
        for baseline in evidence.baselines { try search(with: damage, to: secret, in: baseline) }
      }
    }
  }

  /// Faults strike only the calls that a damaged value alone leads to: the rest has been searched.
  private func search(with damage: Damage, to secret: TrackedSecret, in baseline: Run) throws {
    let custody = evidence.custody
    let start = baseline.origin
    let holders = try custody.holders(of: secret.id.old, in: start.store)
    let sources = secret.from.slots(in: start.store).filter(holders.contains)
    // Damage to one of several observed copies would make a spare out to be the only one.
    guard sources.count == 1 || secret.declaration.from != .auto, let slot = sources.first,
      let sound = start.store[slot],
      let (entry, remains) = damage.apply(
        to: sound, holding: { custody.values(in: $0).contains(secret.id.old) })
    else { return }
    // Steps only copy and compare bytes, so a lone copy that no literal equals goes the same way.
    let isOnlyCopied =
      !plan.programsUnderTest.contains(where: \.isCode) && holders.count == 1
      && secret.declaration.hasDrawnValue && sound.value?.bytes == secret.value
      && custody.values(in: sound).count == 1
    guard !isOnlyCopied else { return }
    var store = start.store
    store[slot] = entry
    var damagedPlan = plan
    damagedPlan[secret.id].replaceValue(with: remains)
    damagedPlan[secret.id].isHeldByAnyValueAtDestination = try custody.isSealed(
      secret.id.old, in: baseline.store)

    var narrowed = FaultMenu(plan: plan, kinds: menu.kinds.subtracting([.crash, .powerLoss]))
    narrowed.sparedSites = healthySites
    narrowed.admits = { [admits = menu.admits] run, fault in
      fault.call != Fault.atLaunch && admits?(run, fault) != false
    }
    // These runs are not worth remembering, so they get an installer of their own.
    let installer = Installer(plan: plan, runner: runner)
    let judge = Judge(
      evidence: Evidence(
        plan: damagedPlan, tracking: [secret.id.old], rules: evidence.rules, installer: installer),
      log: log)
    let summary = "the stored \(secret.quoted) \(damage.summary)"
    let root = start.prepared(store, premise: .damagedValue(secret.id), summary)
    try withExtendedLifetime(judge) {
      try Explorer(
        menu: narrowed, installer: installer, runner: runner, depth: min(depth ?? 1, 1),
        observer: judge
      ).explore(from: [root])
    }
  }

  /// Runs the update once more with values such as people choose. Steps copy bytes, and need not.
  func tryAwkwardValues() throws {
    let scenario = plan.scenario.withAwkwardValues(seed: plan.seed)
    guard plan.app.isCode, plan.survivors.contains(where: \.declaration.hasDrawnValue) else {
      return
    }
    let update: PreparedUpdate
    do {
      update = try PreparedUpdate(scenario, seed: plan.seed, runner: runner)
    } catch let error where error is InputError || error is EarlierBuildFailed || error is NoVerdict
    {
      // No user has a value that an earlier build could not store.
      return
    }
    var alike = Installer(plan: update.plan, runner: runner)
    alike.unreadableByPath = installer.unreadableByPath
    let awkward = Evidence(plan: update.plan, rules: evidence.rules, installer: alike)
    let judge = Judge(evidence: awkward, log: log)
    let seeded = update.seeded.prepared(
      update.seeded.store, premise: .awkwardValues,
      "the value has accents, quotes and a space at each end")
    for start in try alike.unharmedStarts(from: alike.roots(from: seeded)) {
      try judge.observe(alike.lookahead.nextLaunch(from: start))
    }
  }
}

extension DeviceEvent {
  /// The event as a clause of a message.
  var phrase: String {
    switch self {
    case .reinstall: "the app is deleted and installed again"
    case .restoreToSameDevice: "the device is restored from a backup"
    case .restoreToNewDevice: "a backup is restored to a new device"
    case .restoreWithoutKeychain: "an unencrypted backup is restored to a new device"
    case .biometryReenrolled: "the enrolled faces or fingers change"
    case .passcodeRemoved: "the passcode is removed"
    case .purge: "iOS empties Caches and tmp"
    }
  }
}
