import DeviceModel

/// A power loss that dropped defaults writes, as the state that it left shows it.
struct PowerLoss {
  let state: State
  let run: Run
  /// The store at the moment when the power failed.
  let before: Store
  /// What dropping the earliest of those writes did. The later ones are a lesser power loss's,
  /// which is judged too.
  let changes: [Change]

  init?(_ state: State) {
    guard case .launch(let run, let fault?) = state.arrival, let dropped = fault.dropsFrom else {
      return nil
    }
    self.state = state
    self.run = run
    before = run.store(before: fault.call)
    changes = run.calls[dropped].changes.map { Change(slot: $0.slot, old: $0.new, new: $0.old) }
  }
}

extension Evidence {
  func loses(_ values: [ValueID], in powerLoss: PowerLoss) throws -> Bool {
    try !custody.isAnyHeld(values, in: powerLoss.state.store)
      && custody.isAnyHeld(values, in: powerLoss.before)
  }

  /// Blames the last durable removal before the power failed.
  func diagnose(_ powerLoss: PowerLoss) -> Diagnosis {
    let removal = powerLoss.state.lastCalls.last { call in
      !call.call.writesDefaults && call.changes.contains { $0.old != nil }
    }
    return Diagnosis(.defaultsNotDurable, Blame(removal, or: powerLoss.run.program))
  }
}
