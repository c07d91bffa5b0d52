/// Suggests what a mistyped name was meant to be.
package enum Spelling {
  /// The candidate closest to `word`, or nil when none is close enough to be a typo.
  package static func nearest(to word: String, in candidates: some Sequence<String>) -> String? {
    let typed = Array(word.lowercased().utf8.prefix(100))
    let scored = candidates.map { (name: $0, cost: distance(typed, Array($0.lowercased().utf8))) }
    guard let best = scored.min(by: { ($0.cost, $0.name) < ($1.cost, $1.name) }) else { return nil }
    return best.cost <= max(2, typed.count / 2) ? best.name : nil
  }

  private static func distance(_ first: [UInt8], _ second: [UInt8]) -> Int {
    var row = Array(0...second.count)
    for (index, left) in first.enumerated() {
      var diagonal = row[0]
      row[0] = index + 1
      for (column, right) in second.enumerated() {
        let best = min(row[column] + 1, row[column + 1] + 1, diagonal + (left == right ? 0 : 1))
        diagonal = row[column + 1]
        row[column + 1] = best
      }
    }
    return row[second.count]
  }
}
