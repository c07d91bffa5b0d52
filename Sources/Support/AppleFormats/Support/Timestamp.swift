import Foundation

/// Dates as ISO 8601 text, to the second, in UTC.
package enum Timestamp {
  /// Seconds since 2001 for a text such as `2020-02-11T13:26:52Z`.
  package static func seconds(_ text: String) -> Double? {
    try? Date(text, strategy: .iso8601).timeIntervalSinceReferenceDate
  }

  /// Nil unless `seconds(_:)` gives the same moment back.
  package static func text(_ seconds: Double) -> String? {
    guard abs(seconds) < 1e11 else { return nil }
    let text = Date(timeIntervalSinceReferenceDate: seconds).formatted(.iso8601)
    return Self.seconds(text) == seconds ? text : nil
  }
}
