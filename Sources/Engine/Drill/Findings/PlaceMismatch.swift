import DeviceModel
import Results
import Wire

/// For a secret that is stored and not read: where it lies, and where the launch looked for it.
struct PlaceMismatch {
  private static let mostPlacesShown: Int = 3

  let saved: String
  /// Nil when the launch looked nowhere in vain.
  let asked: String?

  init?(_ witness: Witness) {
    guard witness.check == .readable, let value = witness.violation.value, value.age == .old,
      case .launch(let run, _) = witness.violation.state.arrival,
      witness.evidence.plan[value.secret].mustSurvive,
      let slot = Self.untouchedHolder(of: value, in: run, evidence: witness.evidence)
    else { return nil }
    let client = run.program.client
    let place = Label.of(slot, run.store[slot], client: client)
    if let item = run.store[slot]?.item, let miss = NearMiss(item, in: run) {
      let query = Label.of(miss.call.call, client: client)
      switch miss.attribute {
      case .accessible: (saved, asked) = ("\(place) (\(item.accessibility.name))", query)
      case .synchronizable: (saved, asked) = (place, query)
      case let key:
        saved = "\(place) (\(Label.of(key, in: item.attributes)))"
        asked = "\(query) (\(Label.of(key, in: miss.call.call.query ?? [:])))"
      }
      return
    }
    var labels: [String] = []
    for call in witness.evidence.vainReads(for: value.secret, storedAt: slot, in: run) {
      let label = Label.of(call.call, client: client)
      if !labels.contains(label) { labels.append(label) }
    }
    saved = place
    asked = labels.isEmpty ? nil : labels.prefix(Self.mostPlacesShown).joined(separator: " and ")
  }

  /// Where an earlier build left the value, if it is still there and no call has fetched it.
  private static func untouchedHolder(of value: ValueID, in run: Run, evidence: Evidence) -> Slot? {
    let secret = evidence.plan[value.secret]
    let sealed = secret.from.slots(in: run.store).filter {
      secret.sealedSource != nil && run.store[$0]?.value == secret.sealedSource
    }
    let holders = evidence.custody.plainHolders(of: value, in: run.store) + sealed
    let isFetched = run.calls.contains { $0.outcome.returned.contains(where: holders.contains) }
    guard !isFetched, let earlier = run.origin.history.last(where: { $0.stage < run.origin.stage })
    else { return nil }
    return holders.filter { earlier.store[$0] == run.store[$0] }
      .min { evidence.plan.label($0, in: run.store) < evidence.plan.label($1, in: run.store) }
  }
}
