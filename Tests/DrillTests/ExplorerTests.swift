import Basics
import DeviceModel
import Results
import Scenarios
import Testing

@testable import Drill

/// A migration that is nearly right: the safe protocol with steps dropped, swapped and added.
private func randomScenario(seed: UInt64) -> String {
  var random = SeededRandom(seed: seed)
  func pick(_ options: [String]) -> String { options[Int(random.next() % UInt64(options.count))] }
  func place() -> String {
    pick([
      "a.from", "a.from", "a.to", "a.to", "{ service: stage, account: a }", "{ defaults: spare }",
    ])
  }
  func anyStep() -> String {
    pick([
      "read: \(place()), as: value", "add: \(place()), value: $value", "delete: \(place())",
      "verify: \(place()), equals: $value", "mark: 1", "if-marked: 1, then: [stop]", "move: a",
      "delete: { class: genericPassword }", "update: a.to, value: \(pick(["$value", "junk"]))",
    ])
  }
  var steps = [
    "read: a.from, as: value", "add: a.to, value: $value", "verify: a.to, equals: $value",
    "delete: a.from",
  ]
  for _ in 0..<1 + random.next() % 2 {
    let index = 1 + Int(random.next() % UInt64(steps.count - 1))
    switch random.next() % 4 {
    case 0: steps.remove(at: index)
    case 1: steps.swapAt(index, index - (index > 1 ? 1 : 0))
    default: steps.insert(anyStep(), at: index)
    }
  }
  let lines = steps.map { step in
    let handler = pick([
      "", "", ", catch: { any: continue }", ", catch: { duplicate: continue, notFound: continue }",
      ", catch: { \(pick(["any", "interactionNotAllowed", "notFound", "io"])): [{ \(anyStep()) }] }",
    ])
    return "      - { \(step)\(step.contains("mark") ? "" : handler) }"
  }
  let accessible = pick(["whenUnlocked", "afterFirstUnlock"])
  let from = pick(["defaults: a", "service: old, account: a, accessible: \(accessible)"])
  return """
    secrets: { a: { from: { \(from) }, to: { service: new, account: a, accessible: \(accessible) } } }
    marker: { key: done, version: 1 }
    builds:
      - id: "1"
      - id: "2"
        steps:
    \(lines.joined(separator: "\n"))
    """
}

@Test(arguments: (0..<60).map { (seed: UInt64($0), depth: $0 < 6 ? 2 : 1) })
func explorerFindsWhatTheNaiveOneFinds(seed: UInt64, depth: Int) throws {
  let yaml = randomScenario(seed: seed)
  let launcher = Launcher(limit: .max, threads: 1) { _ in }
  var seeder = Seeder(plan: try Plan(scenario(yaml), seed: seed), launcher: launcher)
  let seeded = try seeder.seed()
  let plan = seeder.plan
  let root = Installer(plan: plan, launcher: launcher).install(1, over: seeded)

  let examination = Examination(
    menu: FaultMenu(plan: plan, kinds: Set(FaultKind.allCases)), launcher: launcher, depth: depth)
  try examination.run(from: seeded)
  var naive = NaiveExplorer(plan: plan, depth: depth)
  try naive.explore(from: root.store)

  let stores = Dictionary(
    uniqueKeysWithValues: examination.explorer.states.map { ($0.store, $0.faultCount) })
  #expect(stores.count == naive.stores.count, "\(yaml)")
  #expect(stores.allSatisfy { naive.stores[$0.key] == $0.value }, "\(yaml)")

  var found: [NaiveExplorer.Found: Int] = [:]
  for violation in examination.log.violations
  where [.order, .preserved, .recovers, .cleanup, .bystanders].contains(violation.check)
    && violation.custody === examination.judge.custody
  {
    let line =
      [.order, .bystanders].contains(violation.check)
      ? violation.blame.frames[0].position.line : nil
    let key = NaiveExplorer.Found(check: violation.check, secret: violation.secretName, line: line)
    found[key] = min(found[key] ?? .max, violation.state.faultCount)
  }
  // `recovers` is skipped when the secret is unreadable with no fault at all.
  let isUnreadable = examination.log.has(.readable)
  found = found.filter { !isUnreadable || $0.key.check != .recovers }
  let expected = naive.found.keys.filter { !isUnreadable || $0.check != .recovers }
  #expect(Set(found.keys) == Set(expected), "\(yaml)")
  // A passing moment is reported with the crash that makes it last, and an error outranks a warning.
  for (key, faults) in found where key.check != .preserved && key.check != .cleanup {
    #expect(faults == naive.found[key], "\(key) in\n\(yaml)")
  }
}
