import DeviceModel
import Scenarios
import Wire

extension Marker {
  func slot(for client: Client) -> Slot {
    .defaults(domain: client.domain(ofSuite: suite), key: key)
  }

  /// The value that `mark` writes, or that `if-marked` asks for.
  func value(at version: Int64?) -> StoredValue {
    guard case .integer = value, let version else { return value }
    return .integer(version)
  }

  static func isSatisfied(_ wanted: StoredValue, by stored: StoredValue?) -> Bool {
    guard let stored else { return false }
    guard case .integer(let version) = wanted else { return stored.matches(wanted) }
    switch stored {
    case .integer(let number): return number >= version
    case .real(let number): return number >= Double(version)
    case .bool(let flag): return (flag ? 1 : 0) >= version
    case .string(let text):
      return Int64(text.exposedText).map { $0 >= version } ?? false
    default: return false
    }
  }
}
