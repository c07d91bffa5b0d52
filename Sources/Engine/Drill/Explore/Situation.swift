import DeviceModel

/// All that a launch can see of a state. From equal conditions, launches go the same way.
struct LaunchConditions: Hashable {
  private let stage: Int
  private let store: Store
  private let minute: Int
  /// When each item was made and last changed, which does not make two stores differ.
  private let dates: [Double]
  private let change: Circumstances.SystemChange?

  init(_ state: State, plan: Plan) {
    stage = state.stage
    store = state.store
    minute = state.minute
    let readsDates = plan.programs.contains { $0.contains(where: \.build.observesDates) }
    dates = readsDates ? state.store.items.flatMap { [$0.stamp.created, $0.stamp.modified] } : []
    change = if case .changed(let change) = state.premise { change } else { nil }
  }
}

/// All that a launch or a check can tell about a state. The search merges states by this alone.
///
/// The number of faults is left out, since a search reaches each situation first with the fewest,
/// and no check is milder for fewer faults.
struct Situation: Hashable {
  private let conditions: LaunchConditions
  private let circumstances: Circumstances
  private let path: [Int]

  init(_ state: State, installer: Installer) {
    conditions = LaunchConditions(state, plan: installer.plan)
    circumstances = state.circumstances
    path = installer.dependsOnPath(at: state.stage) ? state.path : []
  }
}
