import Basics
import Declarations
import DeviceModel
import Masking
import Probes
import Wire

// Users with more secrets of one kind than a story saves.
extension Hazards {
  private static let limits: ClosedRange<Int> = 2...128

  /// A number in the changed code may be a limit, so the baseline saves more than the largest.
  func lostAmongMany(of group: [Kept], to changed: Set<Entity>) throws -> SiteReview.Unrun? {
    let first = group[0]
    guard let limit = numbers(in: changed).last(where: Self.limits.contains),
      let oldWriter = first.save.writer,
      let newWriter = first.successor.flatMap(new.roles.save(of:))?.writer
    else { return nil }
    let saves = (0...limit).map { Self.numbered(oldWriter, $0) }
    guard let store = try old.store(after: saves.map(\.call), values: [:]) else { return nil }

    /// Nil if the last value is not seen in the store either, as when it is encrypted.
    func survivors(in proven: ProvenVersion, after writer: Call) throws -> Int? {
      let last = Self.numbered(writer, limit + 1)
      let script = proven.roles.launch.saving(last.call)
      let after = try proven.version.explore { try proven.version.observe(script, on: store) }.after
      let isHeld = { (value: SecretBytes) in
        let pattern = SecretPattern(value)
        return after.entries.contains { Optional($0.entry).holds(pattern) }
      }
      return isHeld(last.value) ? saves.map(\.value).count(where: isHeld) : nil
    }
    guard let before = try survivors(in: old, after: oldWriter),
      let now = try survivors(in: new, after: newWriter), now < before
    else { return nil }
    let doubt = """
      after \(limit + 2) saves like that of '\(first.secret.name)', it keeps fewer of them than \(old.code.id) did
      help: keep them all, or waive it if the limit is meant
      """
    return hazard(in: newWriter.probe.entity, doubt)
  }

  /// A save with an id and a value of its own, which are the same in both versions.
  private static func numbered(_ writer: Call, _ number: Int) -> (call: Call, value: SecretBytes) {
    let (id, value) = (Write.value(of: "id \(number)"), Write.value(of: "secret \(number)"))
    let call = Call(writer.probe) { input in
      .fixed((writer[input] == .fixed(Call.firstID) ? id : value).exposedText)
    }
    return (call, value)
  }
}
