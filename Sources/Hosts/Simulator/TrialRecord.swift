import Basics
import Drill
import Foundation
import Masking
import Results
import Scenarios
import Wire

/// Turns what a session saw into a result. Every text passes through the masks here.
struct TrialRecord {
  let scenario: Scenario
  private(set) var result: ScenarioResult
  private let masks: (given: Mask, own: Mask)
  private let leaks: LeakFinder

  init(_ scenario: Scenario, environment: Environment, mask: Mask, secrets: [SecretBytes]) {
    self.scenario = scenario
    masks = (mask, Mask(secrets: secrets))
    leaks = LeakFinder(secrets: secrets)
    result = ScenarioResult(name: "", file: "", verdict: .error)
    (result.name, result.file) = (hide(scenario.name), hide(scenario.position.file))
    (result.environment, result.reproduces) = (environment, scenario.reproduces)
    for check in Check.allCases { result.checks[check] = .skipped }
  }

  func hide(_ text: String) -> MaskedText { masks.given.hide(masks.own.hide(text).text) }

  func hideStrictly(_ text: String) -> String {
    masks.given.hide(masks.own.hideStrictly(text).text).text
  }

  func containsSecret(_ text: String) -> Bool {
    !leaks.secrets(leakedBy: SecretBytes(utf8: text)).isEmpty
  }

  mutating func add(_ error: any Error) {
    let (input, tool) = (error as? InputError, error as? NoVerdict)
    let message =
      input.map { $0.message + ($0.help.map { "\nhelp: " + $0 } ?? "") } ?? tool?.message
    let position = input?.position ?? tool?.position ?? scenario.position
    result.problems.append(
      Problem(hide(message ?? "\(error)"), at: location(position), isBadInput: input != nil))
  }

  mutating func note(_ text: String) { result.notes.append(Problem(hide(text))) }

  mutating func conclude(_ trial: UpdateTrial, apps: [BuiltApp], osVersion: String?) {
    let launches = trial.session.launches
    result.osVersion = osVersion.map(hide)
    result.explored.launches = launches.count
    result.builds = apps.map { app in
      var build = BuildRecord(id: hide(app.build))
      build.sourceHash = app.codeHash
      build.groups = ((try? app.entitlements().groups) ?? []).map(hide)
      return build
    }
    let position = apps.last?.position ?? scenario.position
    result.findings = trial.failures.map { finding($0, at: position, launches: launches) }
    let isWhole = result.problems.isEmpty
    var judged = isWhole ? trial.applied : []
    // Only the launch with damaged values can tell that nothing is thrown away.
    if !launches.contains(where: { $0.purpose == .damaged }) { judged.remove(.preserved) }
    trial.ruling.conclude(&result, judged: judged, unfinished: isWhole ? nil : .error)
  }

  private func location(_ position: SourcePosition) -> Location {
    Location(file: hide(position.file), line: position.line ?? 1)
  }

  private func finding(
    _ failure: UpdateTrial.Failure, at position: SourcePosition, launches: [ProbedLaunch]
  ) -> Finding {
    var hash = StableHash()
    let variant = failure.isWithDamage ? "damaged" : ""
    for part in [
      result.name.text, result.environment.rawValue, failure.check.rawValue, failure.secret ?? "",
      variant,
    ] { hash.add(part.utf8) }
    var finding = Finding(
      check: failure.check, severity: .error, secret: failure.secret.map(hide),
      case: hash.shortHex,
      message: hide(failure.message), location: location(position))
    finding.path = scenario.builds.map { hide($0.id) }
    finding.allowed = scenario.allowance(for: failure).map { hide($0.reason) }
    if failure.isWithDamage { finding.setup = ["the old value is cut short and is not UTF-8"] }
    let relevant = launches.filter {
      !$0.status.places.isEmpty && ($0.purpose == .damaged) == failure.isWithDamage
    }
    let looks = zip(1..., relevant).map { self.looks(in: $1, number: $0, secret: failure.secret) }
    finding.calls = looks.flatMap(\.self)
    let present = looks.map { $0.filter { $0.status == 0 }.map(\.place) }
    finding.itemsBefore = failure.isWithDamage ? sources(of: failure.secret) : present.first ?? []
    finding.itemsAfter = present.last ?? []
    finding.heldBefore = failure.secret == nil ? [] : sources(of: failure.secret)
    return finding
  }

  private func sources(of name: String?) -> [MaskedText] {
    scenario.secrets.filter { $0.name == name ?? $0.name }.map { hide($0.from.label) }
  }

  /// The app's own calls cannot be seen, so a finding shows what the probe found after each launch.
  private func looks(in launch: ProbedLaunch, number: Int, secret: String?) -> [CallRecord] {
    Whereabouts.all(scenario.secrets, in: launch.status)
      .filter { $0.secret.name == secret ?? $0.secret.name }
      .flatMap { place in
        var sightings = [(place.secret.from.label, place.source)]
        if place.targetPlace.label != place.secret.from.label {
          sightings.append((place.targetPlace.label, place.target))
        }
        let held = sightings.filter { $1.items.contains { $0.holds || place.read == true } }
        return sightings.map { label, sighting in
          var call = CallRecord(
            launch: number, op: "probe", place: hide(label), status: sighting.status)
          call.statusName = sighting.status == 0 ? nil : Status(sighting.status).name
          call.build = hide(launch.build)
          call.held = secret == nil ? [] : held.map { hide($0.0) }
          return call
        }
      }
  }
}
