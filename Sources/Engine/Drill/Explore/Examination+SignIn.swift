import DeviceModel
import Scenarios

/// The user's life after the update, with no fault: signing out, signing in, and launching again.
///
/// These stories are tried beside the search, which would otherwise have to follow each state
/// through any number of saves and sign-outs.
extension Examination {
  func trySigningIn() throws {
    let actions = plan.actions.filter { $0.program === plan.app }.map(\.action)
    for save in actions where save.isSave && plan[save.secret].mustSurvive {
      // A `write` that only renews a session is not a way to sign in.
      let empty = State(stage: plan.lastStage, store: Store())
      let fresh = empty.prepared(empty.store, premise: .freshInstall, "the user signs in afresh")
      guard let first = try lastingSave(save, from: fresh) else { continue }
      try judge.observe(first)
      try launchAfter(first, saving: save)
      guard let erase = actions.first(where: { $0.isErase && $0.secret == save.secret }) else {
        continue
      }
      for baseline in evidence.baselines where !baseline.hung {
        for state in [baseline.origin, State(after: baseline)] {
          try signInAgain(from: state, by: save, after: erase)
        }
      }
    }
  }

  /// In one process, and with a launch between. What fails without the sign-out is no news here.
  private func signInAgain(from state: State, by save: UserAction, after erase: UserAction) throws {
    let summary = "they sign out and sign in again"
    let start = state.prepared(state.store, premise: .signsInAgain(save.secret), summary)
    guard try lastingSave(save, from: start) != nil else { return }
    let signOut = try launch(Job(plan.app, from: start, action: erase))
    guard signOut.acknowledgesAction else { return }
    var both = Job(plan.app, from: start, action: save)
    both.signsOutFirst = true
    for job in [both, Job(plan.app, from: State(after: signOut), action: save)] {
      let signIn = try launch(job)
      try judge.observe(signIn)
      if try isReadable(save, after: signIn) { try launchAfter(signIn, saving: save) }
    }
  }

  /// The app and its extensions, and then all of them once more.
  private func launchAfter(_ signIn: Run, saving save: UserAction) throws {
    var state = State(after: signIn)
    for _ in 1..<Explorer.longestStreak {
      let next = try launchAndJudge(Job(plan.app, from: state))[0]
      guard try isReadable(save, after: next) else { return }
      state = State(after: next)
      for process in plan.extensions { try launchAndJudge(Job(process, from: state)) }
    }
  }

  /// The launch that saves, if that works and the next launch still has the value.
  private func lastingSave(_ save: UserAction, from state: State) throws -> Run? {
    let run = try installer.lookahead.run(Job(plan.app, from: state, action: save))
    guard run.acknowledgesAction, try isReadable(save, after: run) else { return nil }
    let next = try installer.lookahead.nextLaunch(from: State(after: run))
    return try isReadable(save, after: next) ? run : nil
  }

  private func launch(_ job: Job) throws -> Run { try installer.lookahead.run(job) }

  private func isReadable(_ save: UserAction, after run: Run) throws -> Bool {
    try evidence.obstacle(toReading: save.secret.new, after: run) == nil
  }
}
