import Basics
import Results
import Scenarios
import Wire

@testable import Drill

/// A migration that is nearly right: the safe protocol with steps dropped, swapped and added, in a
/// scenario with a random choice of features.
struct RandomScenario {
  private var random: SeededRandom
  private var secrets = ["a"]
  private var top = ["marker: { key: done, version: 1 }"]
  private(set) var yaml = ""
  /// Whether the last build runs as code would: from its start each time, and able to trap.
  private var runsAsCode = false

  /// The line after which the steps of the last build begin.
  static let lastSteps = "    steps: # last\n"

  init(seed: UInt64) {
    random = SeededRandom(seed: seed)
    if chance(1, in: 4) { secrets.append("b") }
    let declarations = secrets.map { "  \($0): \(declaration(of: $0))" }
    var builds = ["  - { id: \"1\", groups: [group.x]\(firstBody()) }"]
    if chance(1, in: 5) {
      builds.append("  - { id: \"2\", groups: [group.x], steps: [\(middleSteps())] }")
      if chance(1, in: 2) { top.append("upgrades: chain") }
    }
    builds.append(lastBuild())
    if chance(1, in: 8) { top.append("rollback: true") }
    if chance(1, in: 4) { top.append("allow: [\(allowance(builds: builds.count))]") }
    if chance(7, in: 8) {
      let kinds = FaultKind.allCases.filter { _ in chance(1, in: 4) }
      top.append("faults: [\(kinds.map(\.rawValue).joined(separator: ", "))]")
    }
    runsAsCode = chance(1, in: 6)
    yaml = (["secrets:"] + declarations + top + ["builds:"] + builds).joined(separator: "\n") + "\n"
  }

  /// `yaml` is this scenario's text, or an edit of it.
  func load(_ yaml: String) throws -> Scenario {
    var loaded = try scenario(yaml)
    guard runsAsCode else { return loaded }
    let app = try Plan(loaded, seed: 0).app
    let accessors = Program.Accessors(reads: app.reads, writes: app.writes, erases: app.erases)
    loaded.builds[loaded.builds.count - 1].app.body = .code(AsCode(steps: app.build), accessors)
    return loaded
  }

  private mutating func chance(_ times: UInt64, in total: UInt64) -> Bool {
    random.next() % total < times
  }

  private mutating func pick(_ options: [String]) -> String {
    options[Int(random.next() % UInt64(options.count))]
  }

  private mutating func declaration(of name: String) -> String {
    let protection = pick([
      "accessible: whenUnlocked", "accessible: whenUnlocked", "accessible: afterFirstUnlock",
      "accessible: afterFirstUnlockThisDeviceOnly", "accessControl: [biometryCurrentSet]",
    ])
    let old = "service: old, account: \(name), group: group.x"
    let new = "service: new, account: \(name), group: group.x, \(protection)"
    let from = pick([
      "defaults: \(name), suite: group.x", "defaults: \(name), suite: group.x",
      "\(old), \(protection)", "\(old), \(protection)", "\(old), synchronizable: true",
    ])
    let to =
      chance(1, in: 8)
      ? pick([
        "defaults: new-\(name), suite: group.x", "file: Library/Caches/\(name), group: group.x",
        "file: \(name), group: group.x",
      ])
      : new
    return "{ from: { \(from) }, to: { \(to) }\(chance(1, in: 8) ? ", keep: true" : "") }"
  }

  private mutating func firstBody() -> String {
    guard chance(1, in: 6) else { return "" }
    let stores = secrets.map { "{ add: \($0).from, value: $\($0) }" }
    let other = "{ add: { service: stage, account: a, group: group.x }, value: undeclared-1 }"
    return ", steps: [\((stores + [other]).joined(separator: ", "))]"
  }

  private mutating func middleSteps() -> String {
    pick([
      "{ read: a.from }, { delete: a.from }, { add: a.from, value: $value }", "{ move: a }",
      "{ read: a.from }, { mark: 1 }", "{ read: a.from }, { add: a.to, value: $value }",
    ])
  }

  private mutating func lastBuild() -> String {
    var lines = ["  - id: \"3\"", "    groups: [group.x]"]
    if chance(1, in: 8) {
      let event = pick(["reinstall", "restoreToNewDevice", "biometryReenrolled", "purge"])
      lines.append("    before: [\(event)]")
    }
    if chance(1, in: 3) { lines.append("    read: { a: [\(readSteps())] }") }
    if chance(1, in: 4) { lines.append("    write: { a: [\(writeSteps())] }") }
    if chance(1, in: 6) { lines.append("    erase: { a: [\(eraseSteps())] }") }
    if chance(1, in: 6) {
      var widget = [
        "steps: [\(pick(["{ move: a }", "{ read: a.from }, { \(anyStep(on: "a")) }"]))]"
      ]
      if chance(1, in: 2) { widget.append("read: { a: [\(readSteps())] }") }
      if chance(1, in: 3) { widget.append("write: { a: [\(writeSteps())] }") }
      lines.append("    processes: { widget: { \(widget.joined(separator: ", ")) } }")
    }
    var steps = migration(of: "a")
    if secrets.count > 1 {
      let other = chance(1, in: 2) ? ["{ move: b }"] : migration(of: "b")
      steps = chance(1, in: 2) ? steps + other : other + steps
    }
    return lines.joined(separator: "\n") + "\n" + Self.lastSteps
      + steps.map { "      - \($0)" }.joined(separator: "\n")
  }

  private mutating func migration(of name: String) -> [String] {
    var steps = [
      "read: \(name).from, as: value", "add: \(name).to, value: $value",
      "verify: \(name).to, equals: $value", "delete: \(name).from",
    ]
    for _ in 0..<random.next() % 3 {
      let index = 1 + Int(random.next() % UInt64(steps.count - 1))
      switch random.next() % 4 {
      case 0: steps.remove(at: index)
      case 1: steps.swapAt(index, index - (index > 1 ? 1 : 0))
      default: steps.insert(anyStep(on: name), at: index)
      }
    }
    return steps.map { step in
      let outcome = pick(["any", "interactionNotAllowed", "notFound", "io", "userCanceled"])
      let handler = pick([
        "", "", ", catch: { any: continue }", ", catch: { duplicate: continue }",
        ", catch: { duplicate: continue, notFound: continue }",
        ", catch: { \(outcome): [{ \(anyStep(on: name)) }] }",
      ])
      return "{ \(step)\(step.contains("mark") ? "" : handler) }"
    }
  }

  private mutating func anyStep(on name: String) -> String {
    let place = pick([
      "\(name).from", "\(name).from", "\(name).to", "\(name).to",
      "{ service: stage, account: a, group: group.x }", "{ defaults: spare }",
    ])
    let value = pick(["$value", "junk"])
    return pick([
      "read: \(place), as: value", "add: \(place), value: $value", "delete: \(place)",
      "verify: \(place), equals: $value", "mark: 1", "if-marked: 1, then: [stop]", "move: \(name)",
      "delete: { class: genericPassword }", "update: \(name).to, value: \(value)",
      "add: { defaults: \(AsCode.fatalKey) }, value: x",
    ])
  }

  private mutating func readSteps() -> String {
    pick([
      "{ read: a.to }", "{ read: a.to }", "{ read: a.to, catch: { any: continue } }",
      "{ read: a.to, catch: { notFound: [{ read: a.from }] } }",
    ])
  }

  private mutating func writeSteps() -> String {
    let add = "{ add: a.to, value: $new }"
    let clear = "{ delete: a.to, catch: { notFound: continue } }"
    let staging = "{ service: stage, account: new, group: group.x }"
    let upsert = "{ update: a.to, value: $new, catch: { notFound: [\(add)] } }"
    return pick([
      upsert, upsert, "\(clear), \(add)", "{ add: a.to, value: $new, catch: { any: continue } }",
      "{ add: \(staging), value: $new }, \(clear), \(add), { delete: \(staging) }",
      "{ add: { defaults: spare }, value: $new }, \(clear), \(add), { delete: { defaults: spare } }",
    ])
  }

  private mutating func eraseSteps() -> String {
    let handler = pick(["notFound", "notFound", "any"])
    let old = "{ delete: a.from, catch: { \(handler): continue } }"
    let new = "{ delete: a.to, catch: { \(handler): continue } }"
    return pick([new, "\(old), \(new)", "\(new), \(old)"])
  }

  private mutating func allowance(builds: Int) -> String {
    let check = pick(["readable", "order", "preserved", "preserved", "recovers", "cleanup"])
    var narrowings = ["", ", secret: \(pick(secrets))"]
    narrowings.append(", fault: \(pick(["crash", "power-loss", "error", "lock", "garble"]))")
    if check == "preserved" {
      narrowings.append(", build: \"\(builds > 2 ? pick(["2", "3"]) : "3")\"")
    }
    return "{ check: \(check), reason: known\(pick(narrowings)) }"
  }
}

/// Steps that give no checkpoints, as code does not, and that trap in place of one defaults write.
private struct AsCode: Build {
  static let fatalKey = "fatal"

  struct Process: Launch {
    var steps: any Launch
    var isCheckpoint: Bool { false }

    func abandon() {}

    mutating func resume(with reply: StorageReply?) throws -> LaunchEvent {
      let event = try steps.resume(with: reply)
      guard case .call(.writeDefault(_, AsCode.fatalKey, _), let site) = event else { return event }
      var end = LaunchEnd()
      end.failure = LaunchFailure(.trapped, detail: "fatal", site: site)
      return .ended(end)
    }
  }

  let steps: any Build
  var observesLock: Bool { false }

  func start(_ request: LaunchRequest) throws -> any Launch {
    Process(steps: try steps.start(request))
  }

  func frames(at site: CallSite) -> [SourceFrame] { steps.frames(at: site) }
}
