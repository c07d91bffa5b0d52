/// An immutable row that a `SharedTable` can hold.
package protocol SharedRow: AnyObject, Equatable, Sendable {
  /// A hash of what the row is found by. It is the same in every process.
  var position: UInt64 { get }
}

/// Rows in the order of their positions, kept so that a changed copy shares most of the original.
///
/// A search keeps the store as it was at every call, so a write must not copy all of it.
package struct SharedTable<Row: SharedRow>: Equatable, Sendable {
  private static var bucketBits: Int { 4 }

  /// By the top bits of the position.
  private var buckets: [[Row]] = Array(repeating: [], count: 1 << bucketBits)
  package private(set) var count: Int = 0

  package var isEmpty: Bool { count == 0 }

  /// `isWanted` tells apart the rows of one position.
  func row(at position: UInt64, where isWanted: (Row) -> Bool) -> Row? {
    buckets[Self.bucket(of: position)].first { $0.position == position && isWanted($0) }
  }

  /// Puts `new` in the place of the wanted row, and gives that row.
  mutating func replaceRow(at position: UInt64, where isWanted: (Row) -> Bool, with new: Row?)
    -> Row?
  {
    let bucket = Self.bucket(of: position)
    let index = buckets[bucket].firstIndex { $0.position == position && isWanted($0) }
    let old = index.map { buckets[bucket].remove(at: $0) }
    if old != nil { count -= 1 }
    if let new {
      let later = buckets[bucket].firstIndex { $0.position > position }
      buckets[bucket].insert(new, at: later ?? buckets[bucket].count)
      count += 1
    }
    return old
  }

  private static func bucket(of position: UInt64) -> Int { Int(position >> (64 - bucketBits)) }
}

extension SharedTable: Sequence {
  package func makeIterator() -> FlattenSequence<[[Row]]>.Iterator {
    buckets.joined().makeIterator()
  }

  package var underestimatedCount: Int { count }

  /// The same as `filter`, without an iterator's cost for each row.
  func rows(where isWanted: (Row) -> Bool) -> [Row] {
    var rows: [Row] = []
    for bucket in buckets {
      for row in bucket where isWanted(row) { rows.append(row) }
    }
    return rows
  }
}
