import DeviceModel
import Results

extension Judge {
  /// `rollback`: from each state of the new build, go back to the previous one and forward again.
  ///
  /// `reference` is a store as the previous build leaves it, which says where that build looks.
  func checkRollback(from states: [State], reference: Store) throws {
    let stage = plan.lastStage - 1
    let previous = plan.programs[stage][0]
    for state in states where state.stage == plan.lastStage {
      var job = Job(
        previous, from: State(stage: stage, store: state.store, cause: .installed(over: state)))
      // The first build's launch plants the secrets, which would hide their loss.
      job.runsBody = stage > 0
      let back = try launcher.run(job)
      let again = State(
        stage: plan.lastStage, store: back.store, cause: .installed(over: State(after: back)))
      let forward = try launch(plan.app, from: again)
      for secret in survivors where try custody.isHeld(secret, in: state.store) {
        if let problem = try problem(reading: secret, after: back, reference: reference) {
          let message =
            "after a rollback, \(previous.title) cannot read \(name(secret)): \(problem)"
          report(
            .rollback, secret, message, after: State(after: back),
            blame: removal(of: secret, before: state).map(Blame.init) ?? Blame(plan.app))
        }
        for run in forward where !stranded.contains(state.store) {
          guard let obstacle = try obstacle(toReading: secret, after: run) else { continue }
          let message = "\(name(secret)) is not readable after a rollback and a second update"
          report(
            .rollback, secret, "\(message): \(obstacle)", after: State(after: run),
            blame: blame(for: secret, in: run))
        }
      }
    }
  }

  private func problem(reading secret: Int, after run: Run, reference: Store) throws -> String? {
    if run.job.program.reads.contains(plan.secrets[secret].name) {
      return wrongRead(of: secret, in: run.end)
    }
    let holders = try custody.holders(of: secret, in: run.store)
    let expected = try custody.holders(of: secret, in: reference)
    return expected.contains(where: holders.contains)
      ? nil : "it is no longer at \(list(expected, in: reference))"
  }
}
