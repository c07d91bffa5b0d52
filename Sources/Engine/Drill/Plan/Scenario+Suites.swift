import DeviceModel
import Scenarios

extension Scenario {
  /// The scenario with each process kept out of the suites that iOS would not let it share.
  ///
  /// A suite that is no app group of the process lies in its own container. The app's keeps its plain
  /// name, unless some other process or build has a group of that name.
  var withPrivateSuites: Scenario {
    let everyGroup = Set(builds.flatMap { [$0.app] + $0.extensions }.flatMap(\.client.appGroups))
    var scenario = self
    for (index, release) in builds.enumerated() {
      // A build that is not launched has only what the scenario says that it left.
      if release.app.declaresGroups, release.app.body.isLaunched {
        let lacking = everyGroup.subtracting(release.app.client.appGroups)
        scenario.builds[index].app.client.sharedSuites = .allBut(lacking)
      }
      for (number, process) in release.extensions.enumerated() {
        let isKnown = process.declaresGroups || release.app.declaresGroups
        scenario.builds[index].extensions[number].client.sharedSuites =
          isKnown ? .entitled : .namedAsGroups
      }
    }
    return scenario
  }
}
