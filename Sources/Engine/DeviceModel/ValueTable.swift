import Basics
import Wire

/// The defaults and the files of a store, by slot.
package struct ValueTable: Equatable, Sendable {
  private final class Row: SharedRow {
    let slot: Slot
    let value: StoredValue
    let position: UInt64
    let fingerprint: UInt64

    init(_ slot: Slot, _ value: StoredValue) {
      self.slot = slot
      self.value = value
      var hash = slot.stableHash
      position = hash.value
      hash.add(value.fingerprint)
      fingerprint = hash.value
    }

    static func == (left: Row, right: Row) -> Bool {
      left === right || (left.slot == right.slot && left.value.isIdentical(to: right.value))
    }
  }

  private var rows: SharedTable<Row> = SharedTable()
  /// A hash of the contents that is the same in every process.
  private(set) var fingerprint: UInt64 = 0

  package var count: Int { rows.count }
  package var isEmpty: Bool { rows.isEmpty }
  package var keys: [Slot] { rows.map(\.slot) }

  package internal(set) subscript(slot: Slot) -> StoredValue? {
    get { rows.row(at: slot.stableHash.value) { $0.slot == slot }?.value }
    set {
      let new = newValue.map { Row(slot, $0) }
      let position = new?.position ?? slot.stableHash.value
      let old = rows.replaceRow(at: position, where: { $0.slot == slot }, with: new)
      fingerprint = fingerprint &- (old?.fingerprint ?? 0) &+ (new?.fingerprint ?? 0)
    }
  }
}

extension ValueTable: Sequence {
  package func makeIterator() -> IndexingIterator<[(key: Slot, value: StoredValue)]> {
    rows.map { (key: $0.slot, value: $0.value) }.makeIterator()
  }
}

extension Slot {
  /// Seeds of launches come from this, so it must stay as it is for a report to stay the same.
  fileprivate var stableHash: StableHash {
    var hash = StableHash()
    func add(_ owner: String, _ separator: Unicode.Scalar, _ name: String) {
      for byte in owner.utf8 { hash.add(UInt64(byte)) }
      hash.add(UInt64(separator.value))
      hash.add(name.utf8)
    }
    switch self {
    case .defaults(let domain, let key): add(domain, "\n", key)
    case .file(let container, let path): add(container, "/", path)
    case .keychain(let key): hash.add(key.fingerprint)
    }
    return hash
  }
}
