import Results

/// A finding's launches, calls and faults in the order in which they happened.
struct Timeline {
  enum Entry {
    case launch(String)
    case call(number: Int, CallRecord)
    case fault(FaultRecord)
    /// So many calls are left out.
    case gap(Int)
  }

  /// A run with no more calls than this is always shown whole.
  private static let shortRun: Int = 16
  private static let context: Int = 2

  private(set) var entries: [Entry] = []

  init(_ finding: Finding) {
    let launches = Set(finding.calls.map(\.launch) + finding.faults.map(\.launch)).sorted()
    let callsByLaunch = Dictionary(grouping: finding.calls, by: \.launch)
    for launch in launches {
      let calls = callsByLaunch[launch] ?? []
      var faults = finding.faults.filter { $0.launch == launch }
      if launches.count > 1 || finding.path.count > 2 {
        let build = calls.first?.build.map { ", build \($0.harmless)" } ?? ""
        entries.append(.launch("launch \(launch)\(build)"))
      }
      for (number, call) in zip(1..., calls) {
        entries += faults.filter { $0.call <= number }.map(Entry.fault)
        faults.removeAll { $0.call <= number }
        entries.append(.call(number: number, call))
      }
      entries += faults.map(Entry.fault)
    }
  }

  /// The entries without the calls on other data, and without long uneventful stretches.
  var abridged: [Entry] {
    let isLong = entries.count { $0.call != nil && $0.call?.unrelated != true } > Self.shortRun
    let kept = isLong ? keptIndices : Set(entries.indices)
    var result: [Entry] = []
    var hidden: [Entry] = []
    func closeGap() {
      let shortestGap = hidden.allSatisfy { $0.call?.unrelated == true } ? 2 : 3
      hidden.removeAll { $0.call?.planted == true }
      result += hidden.count >= shortestGap ? [.gap(hidden.count)] : hidden
      hidden = []
    }
    for (index, entry) in entries.enumerated() {
      if let call = entry.call, call.unrelated == true || !kept.contains(index) {
        hidden.append(entry)
      } else {
        closeGap()
        result.append(entry)
      }
    }
    closeGap()
    return result
  }

  /// The end, and what surrounds each fault, the call at fault and each move of the secret.
  private var keptIndices: Set<Int> {
    var kept: Set<Int> = []
    var previous: CallRecord?
    for (index, entry) in entries.enumerated() {
      var isCentre = index == entries.count - 1
      if case .fault = entry { isCentre = true }
      if case .call(_, let call) = entry {
        if call.note != nil { isCentre = true }
        if call.held != previous?.held { kept.insert(index) }
        previous = call
      }
      if isCentre { kept.formUnion(index - Self.context...index + Self.context) }
    }
    return kept
  }
}

extension Timeline.Entry {
  var call: CallRecord? { if case .call(_, let call) = self { call } else { nil } }
}

extension CallRecord {
  /// The place, and where and when the call was made if that is out of the ordinary.
  var placeLabel: String {
    let circumstances = [
      process.map { "in \($0.harmless)" }, thread.map { $0 == 0 ? "main thread" : "thread \($0)" },
      secondsLate.map { "\($0) s later" },
    ].compactMap(\.self)
    guard !circumstances.isEmpty else { return place.harmless }
    return "\(place.harmless) (\(circumstances.joined(separator: ", ")))"
  }
}
