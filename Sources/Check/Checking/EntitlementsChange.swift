import Apps
import Basics
import DeviceModel
import Drill
import Entitlements
import Masking
import Projects
import Results
import Scenarios
import Wire

/// How an app's identity and access groups differ from those of a baseline.
struct EntitlementsChange {
  /// Why nobody can update from the baseline to this app.
  private(set) var obstacle: NoVerdict?
  /// What has changed and loses nothing by itself.
  private(set) var remarks: [String] = []
  /// Has an item in each group that is lost. Nil when none is.
  private var scenario: Scenario?
  private let settings: [ChangedLines.Line]

  init(from old: AppCode, to new: AppCode) {
    let (before, now) = (old.app.client, new.app.client)
    settings = ChangedLines.settings(from: old, to: new)
    let position = SourcePosition(file: new.app.identity?.entitlementsFile ?? new.app.path)
    guard before.app == now.app else {
      let reason = """
        \(old.id) is the app \(before.app) and this is \(now.app), so nobody can update from one to \
        the other, and what \(old.id) stored is out of reach
        help: restore the bundle id, or name a release of this app with --baseline
        """
      obstacle = NoVerdict(
        reason, at: settings.first { $0.text.contains("BUNDLE_IDENTIFIER") }?.position ?? position)
      return
    }
    guard let signed = try? new.app.identity?.entitlements.get(),
      let earlier = try? old.app.identity?.entitlements.get(),
      old.app.hasKnownEntitlements
    else { return }
    let change = EntitlementsComparison(old: earlier, new: signed).app
    guard !change.groups.lost.isEmpty else {
      remarks = change.consequences.filter { $0.severity != .note }.map {
        "since \(old.id), \($0.message)"
      }
      return
    }
    let changed = change.groups.lost + now.groups.filter { !before.groups.contains($0) }
    let lacksFile = [old, new].contains { !$0.app.absentSettingsFiles.isEmpty }
    if lacksFile, let group = changed.first(where: { $0.contains(XcodeTarget.unresolvedPrefix) }) {
      let reason = """
        the groups are not as in \(old.id), and \(group) stands for a setting that is not known here
        help: put the xcconfig file that sets it in place
        """
      obstacle = NoVerdict(reason, at: position)
      return
    }
    var scenario = Scenario(name: "the entitlements since \(old.id)", position: position)
    scenario.secrets = change.groups.lost.map { group in
      let item = KeychainPlace(attributes: [
        .service: .text("any"), .account: .text("any"), .accessGroup: .text(group),
      ])
      return Secret(name: "an item in \(group)", position: position, from: .keychain(item))
    }
    scenario.builds = [(old.id, before), ("next", now)].map { id, client in
      Release(id: id, app: Program(position: position, client: client, body: .none))
    }
    self.scenario = scenario
  }

  /// The failure that a lost group is, as a scenario's, at the setting that lost it.
  func result(with drill: Drill) throws -> ScenarioResult? {
    guard var result = try scenario.map(drill.judge) else { return nil }
    for (index, finding) in result.findings.enumerated() {
      let group = ChangedLines.words(in: finding.secret?.text ?? "")
      let lines =
        settings.filter { !$0.removed.isDisjoint(with: group) }
        + settings.filter { $0.position.file == finding.location.file.text }
      if let line = lines.first { Blamer.move(&result.findings[index], to: line) }
    }
    return result
  }
}
