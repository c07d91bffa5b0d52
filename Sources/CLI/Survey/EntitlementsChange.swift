import Basics
import DeviceModel
import Drill
import Entitlements
import Masking
import Projects
import Results
import Scenarios
import Wire

/// How a target's access groups differ from those of its last release.
package struct EntitlementsChange {
  /// One sentence on what was compared, or why nothing was.
  package private(set) var summary: String
  /// Has an item in each group that is lost. Nil when none is.
  private var scenario: Scenario?
  /// Why the loss of a group cannot be judged as an update's.
  private var obstacle: ScenarioResult?

  /// Nil for a library, which has no entitlements of its own.
  package init?(of target: SurveyedTarget, environment: [String: String]) {
    guard let identity = target.identity, let signed = try? identity.entitlements.get(),
      target.hasKnownEntitlements
    else { return nil }
    guard let tag = target.lastRelease(environment: environment)?.ref else {
      summary = "The entitlements were not compared, since no earlier release has a tag."
      return
    }
    let old: AppEntitlements
    do {
      old = try Self.entitlements(of: target, at: tag, environment: environment)
    } catch {
      let reason = (error as? InputError)?.message ?? "\(error)"
      summary = "The entitlements were not compared with those of \(tag): \(reason)."
      return
    }
    let change = EntitlementsComparison(old: old, new: signed).app
    let remarks = change.consequences.filter { $0.severity != .note }.map(\.message)
    summary =
      remarks.isEmpty
      ? "The entitlements keep every access group of \(tag)."
      : "Since \(tag): \(remarks.joined(separator: "; "))."
    guard !change.groups.lost.isEmpty else { return }
    let position = SourcePosition(file: identity.entitlementsFile ?? target.path)
    var scenario = Scenario(name: "the entitlements since \(tag)", position: position)
    if let (oldID, newID) = change.bundleID.change {
      let reason =
        "\(tag) is the app \(oldID) and this is \(newID), so nobody can update from one to the "
        + "other, and what \(tag) stored is out of reach\n"
        + "help: restore the bundle id, or tag a release of this app"
      obstacle = Self.noVerdict(on: scenario, because: reason)
      return
    }
    scenario.secrets = change.groups.lost.map { group in
      let item = KeychainPlace(attributes: [
        .service: .text("any"), .account: .text("any"), .accessGroup: .text(group),
      ])
      return Secret(name: "an item in \(group)", position: position, from: .keychain(item))
    }
    let oldClient = Client(app: old.bundleID ?? target.client.app, groups: old.groups)
    scenario.builds = [(tag, oldClient), ("next", target.client)].map { id, client in
      Release(id: id, app: Program(position: position, client: client, body: .none))
    }
    self.scenario = scenario
  }

  /// The failure that a lost group is, as a scenario's.
  package func result(with drill: Drill) throws -> ScenarioResult? {
    try obstacle ?? scenario.map(drill.judge)
  }

  private static func noVerdict(on scenario: Scenario, because reason: String) -> ScenarioResult {
    let mask = Mask(secrets: [])
    var result = ScenarioResult(
      name: mask.hide(scenario.name), file: mask.hide(scenario.position.file), verdict: .incomplete)
    result.problems = [Problem(mask.hide(reason))]
    return result
  }

  /// An id or a team that only one side states is taken to be the same on both.
  private static func entitlements(
    of target: SurveyedTarget, at tag: String, environment: [String: String]
  )
    throws -> AppEntitlements
  {
    var spec = target.spec
    spec.git = Located(tag, at: spec.position)
    var overrides = XcodeTarget.Overrides()
    let stated = try AppIdentity(of: spec, overrides: overrides, environment: environment)
    if stated?.team == nil || target.identity?.team == nil {
      overrides.team = target.identity?.team ?? AppEntitlements.standInTeam
    }
    if stated?.bundleID == nil || target.identity?.bundleID == nil {
      overrides.bundleID = target.client.app
    }
    let isComplete = overrides.team == nil && overrides.bundleID == nil
    let identity =
      isComplete
      ? stated : try AppIdentity(of: spec, overrides: overrides, environment: environment)
    return try identity?.entitlements.get()
      ?? AppEntitlements(team: overrides.team, app: overrides.bundleID)
  }
}
