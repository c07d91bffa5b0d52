/// The releases of a package that a requirement such as `from: "1.2.0"` allows.
package struct VersionRange: Hashable, Sendable {
  private let lowest: [Int]
  private let limit: [Int]

  package init?(from lowest: String, below limit: String) {
    // A bound may name a pre-release, which no tag that is chosen here does.
    guard let low = Self.numbers(lowest.prefix { $0 != "-" }),
      let high = Self.numbers(limit.prefix { $0 != "-" })
    else { return nil }
    (self.lowest, self.limit) = (low, high)
  }

  /// Up to the next major version, or to the next minor one.
  init?(from lowest: String, keepingMinor: Bool) {
    guard let low = Self.numbers(lowest.prefix { $0 != "-" }) else { return nil }
    self.lowest = low
    limit = keepingMinor ? [low[0], low[1] + 1, 0] : [low[0] + 1, 0, 0]
  }

  /// The tag that SwiftPM would choose, if nothing else constrained it.
  func highest(of tags: [String]) -> String? {
    let allowed = tags.compactMap { tag in Self.numbers(tag[...]).map { (tag: tag, version: $0) } }
      .filter { !$0.version.lexicographicallyPrecedes(lowest) }
      .filter { $0.version.lexicographicallyPrecedes(limit) }
    return allowed.max { $0.version.lexicographicallyPrecedes($1.version) }?.tag
  }

  private static func numbers(_ text: Substring) -> [Int]? {
    guard let match = text.wholeMatch(of: /v?([0-9]{1,9}(?:\.[0-9]{1,9}){0,2})/) else { return nil }
    return Array((match.1.split(separator: ".").compactMap { Int($0) } + [0, 0]).prefix(3))
  }
}
