import Scenarios
import Wire

extension ValueForm {
  private static let guards: [StoredValue] = [
    .bool(true), .text("0.1"), .text("1.0"), .integer(1_000_000),
  ]
  private static let mostVersions: Int64 = 8

  /// What to try at a place, the likeliest first. Never empty.
  ///
  /// `marker` is the "done" that the launch itself puts there, which tells what belongs there.
  static func all(for place: Place, shapes: [ValueShape], marker: StoredValue?) -> [ValueForm] {
    switch marker {
    case .bool(let flag): return [constant(.bool(flag)), constant(.bool(!flag))]
    case .integer(let version) where version > 0:
      return Set((1...min(version, mostVersions)) + [version - 1]).sorted().map {
        constant(.integer($0))
      }
    default: break
    }
    let list = ValueShape.list(.leaf(.text))
    let encoded =
      (shapes + [.leaf(.text), list]).map { ValueForm(shape: $0, encoding: .json) }
      + shapes.map { ValueForm(shape: $0, encoding: .propertyList) }
    let uuid = ValueForm(shape: .leaf(.uuid))
    guard case .defaults = place else { return [data] + encoded + [uuid] }
    let plain = (shapes + [list]).map { ValueForm(shape: $0) }
    let texts = shapes.map { ValueForm(shape: $0, encoding: .jsonText) }
    return [text, data] + encoded + plain + texts + [uuid] + guards.map(constant)
  }
}
