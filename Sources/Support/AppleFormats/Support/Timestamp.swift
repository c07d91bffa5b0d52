import Foundation

/// Dates as text, to the second, in UTC.
package enum Timestamp {
  /// Seconds since 2001 for `2020-02-11T13:26:52Z` or `2020-02-11 13:26:52 +0000`.
  package static func seconds(_ text: String) -> Double? {
    let bytes = Array(text.utf8)
    guard bytes.count >= 20, bytes.count <= 25 else { return nil }
    let fields = [0..<4, 5..<7, 8..<10, 11..<13, 14..<16, 17..<19].compactMap {
      UInt16(String(decoding: bytes[$0], as: UTF8.self)).map(Int.init)
    }
    let zone = String(decoding: bytes[19...], as: UTF8.self)
    guard fields.count == 6, let offset = zone == "Z" ? 0 : Int(zone.dropFirst()) else {
      return nil
    }
    let parts = DateComponents(
      year: fields[0], month: fields[1], day: fields[2], hour: fields[3], minute: fields[4],
      second: fields[5])
    guard parts.isValidDate(in: calendar), let date = calendar.date(from: parts) else { return nil }
    return date.timeIntervalSinceReferenceDate - Double(offset / 100 * 3600 + offset % 100 * 60)
  }

  /// Nil unless `seconds(_:)` gives the same moment back.
  package static func text(_ seconds: Double) -> String? {
    guard abs(seconds) < 1e11 else { return nil }
    let text = Date(timeIntervalSinceReferenceDate: seconds).formatted(.iso8601)
    return Self.seconds(text) == seconds ? text : nil
  }

  private static let calendar: Calendar = {
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = .gmt
    return calendar
  }()
}
