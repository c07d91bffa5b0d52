import Basics
import DeviceModel
import Probes
import Wire

/// What becomes of the secrets that the baseline's extension saves itself, and its app does not.
struct ExtensionSaves {
  /// Of those that only the extension uses, for which it is an app like any other.
  let comparison: Comparison
  /// Those that the app read too, and that one of the two no longer gets.
  private(set) var doubts: [(secret: String, reason: NoVerdict)] = []

  init(old: ProvenVersion, new: ProvenVersion, beside app: Comparison?) throws {
    let taken = Set(app?.old.roles.saves.flatMap(\.slots) ?? [])
    var own = old
    own.roles.saves = []
    var shared: [(save: Save, secret: SavedSecret, readings: [Reading])] = []
    for save in old.roles.saves where save.slots.isDisjoint(with: taken) {
      guard save.writer.map({ old.code.isCalled($0.probe) }) != false else { continue }
      let read = try save.secrets.map { secret in
        let sample = Readers.Sample(value: secret.value, store: save.store)
        return (save, secret, try app.map { try Readers($0.old).readings(of: sample) } ?? [])
      }.filter { !$0.2.isEmpty }
      shared += read
      if read.isEmpty { own.roles.saves.append(save) }
    }
    comparison = try Comparison(old: own, new: new)
    guard let app else { return }
    for (save, secret, readings) in shared {
      let launched = try Readers(app.new).store(after: [], on: save.store) ?? save.store
      let sample = Readers.Sample(value: secret.value, store: launched)
      let inExtension = secret.topReadings.filter { old.code.isCalled($0.probe) }
      let users = [(app.old, app.new, readings), (old, new, inExtension)].filter { !$2.isEmpty }
      for (before, now, readings) in users {
        let fate = try Readers(now).fate(
          of: readings, in: Readers(before), given: sample, fresh: nil)
        doubts += [Self.doubt(about: fate, in: now.code)].compactMap(\.self).map {
          (secret.name, $0)
        }
      }
    }
  }

  /// The engine has the app of the first build save, so such a loss cannot be drilled.
  private static func doubt(about fate: Pairing.Fate, in code: AppCode) -> NoVerdict? {
    switch fate {
    case .read(let reading, isGiven: false):
      NoVerdict(
        "an extension saves it, and \(reading.probe.title) no longer gives it in \(code.app.name)",
        at: reading.probe.entity.position)
    case .doubtful(let reason): reason
    case .read, .gone: nil
    }
  }
}
