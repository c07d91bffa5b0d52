import Basics
import Candidates
import DeviceModel
import Discovery
import Drill
import Scenarios
import SwiftHost

/// A reason to think that some code does more than was seen, in words.
struct Doubt: Hashable {
  private static let mostShown: Int = 5

  let position: SourcePosition
  /// Not masked yet.
  let reason: String

  static func all(
    stops: [Stop], obstacles: [Hindrance], of candidate: Candidate, build: SwiftBuild,
    client: Client
  ) -> [Doubt] {
    func doubt(_ reason: String, at site: CallSite?) -> Doubt {
      let line = site.flatMap { build.frames(at: $0).first?.position }
      return Doubt(
        position: line.flatMap { $0.file == EntryBuild.file ? nil : $0 } ?? candidate.position,
        reason: reason)
    }
    let stopped = stops.map { stop in
      guard stop.position.file == EntryBuild.file else {
        return Doubt(position: stop.position, reason: stop.verdict.message)
      }
      let call = candidate.call?.statement ?? ""
      return doubt(
        "`\(call)` cannot be run: \(stop.verdict.message)\n  help: give a call of it with --launch",
        at: nil)
    }
    let others = obstacles.compactMap { obstacle -> Doubt? in
      switch obstacle {
      // To a launch, a stop is one more way not to finish.
      case .unfinished where !stops.isEmpty, .avoided where !stops.isEmpty: return nil
      case .unfinished(let failure):
        return doubt("it does not finish: \(failure.detail)", at: failure.site)
      case .avoided(let flag, let failure):
        return doubt(
          "without \(flag.label(for: client)) it does not finish: \(failure.detail)",
          at: failure.site)
      case .refused(let place, let status, let site):
        return doubt(
          "the keychain refuses the value from \(place.label(for: client)) with \(status.code) \(status.name ?? "")",
          at: site)
      case .transformed(let place, let site):
        return doubt(
          "it removes \(place.label(for: client)) and stores something that does not resemble it"
            + "\n  help: if it encrypts the value, write a scenario with a `read`", at: site)
      case .tooManyPlaces: return doubt("it looks in more places than could be tried", at: nil)
      }
    }
    var seen: Set<SourcePosition> = []
    return Array((stopped + others).filter { seen.insert($0.position).inserted }.prefix(mostShown))
  }
}
