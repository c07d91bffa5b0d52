import Apps
import DeviceModel
import OSSupport
import Probes
import SwiftHost

/// Compiles versions of an app's extensions, and runs each on its own.
struct ExtensionVersions {
  private let trial: UpdateTrial
  private let host: HostOptions

  init(beside trial: UpdateTrial, host: HostOptions) {
    self.trial = trial
    self.host = host
  }

  func proven(_ new: AppCode, against old: AppCode?) throws -> (
    new: ProvenVersion, old: ProvenVersion?
  ) {
    let own = [new, old].compactMap(\.self)
    let footprint = (own + [trial.code] + trial.baselines).reduce(LaunchPruning.Footprint()) {
      $0.union($1.pruning.footprint)
    }
    if old != nil { ProbeChoice(among: own).widen() }
    let stores = trial.comparisons.flatMap(\.old.roles.saves).map(\.store)
    let proven = try Parallel.map(own) { [host, misreadGroups, stop = trial.stopRequest] code in
      let version = try Version(code, sparing: footprint, options: host, stopRequest: stop)
      // It is granted no group of its own: shared code names some that it has never had.
      version.grant(misreadGroups)
      let roles = try version.findRoles(mayGrant: false, launchingOn: stores)
      return ProvenVersion(version: version, roles: roles)
    }
    return (proven[0], proven.dropFirst().first)
  }

  /// Those that the app was granted because its entitlements were misread, as the extension's will be.
  private var misreadGroups: [String] {
    trial.new?.version.client.groups.filter { !trial.code.app.client.groups.contains($0) } ?? []
  }
}
