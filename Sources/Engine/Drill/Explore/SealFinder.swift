import DeviceModel
import Scenarios
import Wire

/// Finds where the first build keeps a secret that is not spelled out there: sealed, or as a digest.
struct SealFinder {
  let plan: Plan
  let runner: JobRunner

  /// At most one slot. Keys, salts and dates are written beside the secret, and are not it.
  func source(of secret: TrackedSecret, after run: Run) throws -> [Slot] {
    let slots = run.slotsThatMaySeal(secret, in: run.store)
    guard Set(slots).count > 1 else { return Array(slots.prefix(1)) }
    var found: Slot?
    if secret.declaration.isGenerated {
      found = try slots.first { try !isRead(secret, without: $0, after: run) }
    } else if let other = try store(withAnotherValueOf: secret) {
      found = slots.first { other[$0]?.value != run.store[$0]?.value }
    }
    return [found ?? slots[0]]
  }

  private func isRead(_ secret: TrackedSecret, without slot: Slot, after run: Run) throws -> Bool {
    var store = run.store
    store[slot] = nil
    var job = Job(run.program, from: State(stage: 0, store: store, phase: .running))
    job.runsBody = false
    return try runner.run(job).end.reads[secret.name] == .value(secret.value)
  }

  /// What the first build leaves with the same randomness. Nil if it cannot take that value.
  private func store(withAnotherValueOf secret: TrackedSecret) throws -> Store? {
    var scenario = plan.scenario
    scenario.secrets[secret.id.index].value = secret.newPattern.secret
    let first = try Plan(scenario, seed: plan.seed).programs[0][0]
    let run = try runner.run(Job(first, from: State(stage: 0, store: Store())))
    return run.end.reads[secret.name] == .value(secret.newPattern.secret) ? run.store : nil
  }
}

extension Run {
  /// The slots that this run wrote and that are large enough to stand for the secret, latest first.
  func slotsThatMaySeal(_ secret: TrackedSecret, in store: Store) -> [Slot] {
    // A digest can be shorter than its secret, and a key than the text that `read` makes of it.
    let mayShrink = secret.declaration.isGenerated || program.onlyAccepts(secret)
    let leastSize = mayShrink ? Secret.shortestValue : secret.value.exposed.count
    return calls.reversed().flatMap(\.changes).map(\.slot).filter { slot in
      let size = store[slot]?.value?.flattened.exposed.count ?? 0
      return size >= leastSize
    }
  }
}
