import Basics
import DeviceModel
import Probes
import Scenarios

extension Version {
  /// Each round compiles the app again, without one more call that its launch cannot make.
  private static let mostSkipRounds: Int = 3

  /// Runs the version on its own. `mayGrant` gives it each access group that its code names.
  ///
  /// Its launch is also tried on `stores`, which another version has left.
  func findRoles(mayGrant: Bool, launchingOn stores: [Store] = []) throws -> Roles {
    var round = 0
    while true {
      round += 1
      let mayRepeat = round <= Self.mostSkipRounds
      let (roles, skips) = try explore { try control(launchingOn: stores, maySkip: mayRepeat) }
      if mayGrant, !refusedGroups.isEmpty, mayRepeat {
        grant(refusedGroups)
      } else if !skips.isEmpty, mayRepeat {
        try skip(skips)
      } else {
        return roles
      }
    }
  }

  /// Whether `findRoles` would get a launch further on these stores.
  func hasCallsToSkip(_ roles: Roles, on stores: [Store]) throws -> Bool {
    try explore {
      var trial = LaunchControl(self)
      _ = try trial.steps(among: roles.launch.launch, on: stores)
      return !trial.skips.isEmpty
    }
  }

  private func control(launchingOn stores: [Store], maySkip: Bool) throws -> (
    Roles, skips: [String]
  ) {
    var control = LaunchControl(self)
    let running = try control.steps(among: code.steps.map { Call($0) }, on: [Store()])
    // What is found now would be found again with another launch.
    if maySkip, !control.skips.isEmpty { return (Roles(), control.skips) }
    var writes = try WriteFinder(self, launch: Script(launch: running)).writes()
    let left = writes.distinct(by: \.slots).map { ($0.store, $0.slots) }
    let launch = Script(launch: try control.steps(among: running, keeping: left))
    if launch.launch != running { writes = try WriteFinder(self, launch: launch).writes() }
    _ = try control.steps(among: launch.launch, on: stores)
    // A move that no launch runs here may stop at the same kind of call as a launch does.
    let stopped = code.probes.filter {
      $0.isDirect && code.movers.contains($0.entity) && code.launchPath.contains($0.entity)
        && obstacles[$0] != nil
    }
    for mover in stopped.map({ Call($0) }) where code.isLaunchLeftOut {
      _ = try control.steps(among: [mover], on: [Store()])
    }
    // Making it runs every other probe once, which shows most of the code that the slice lacks.
    let finder = try SaveFinder(self, launch: launch)
    let isInVain = build.willGrow || (maySkip && !control.skips.isEmpty)
    return (isInVain ? Roles() : try finder.roles(among: writes), control.skips)
  }
}
