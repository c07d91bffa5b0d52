import Wire

/// What a case says about one reply. Whatever it leaves out is not checked.
package struct Expectation: Sendable {
  var status: Status
  /// `null` says that no data comes back.
  var data: StoredValue?
  var count: Int?
  /// Each is a subset of a different returned item, in any order.
  var items: [Attributes] = []

  /// How the reply differs, in words that quote no value.
  func difference(from reply: StorageReply) -> String? {
    guard reply.status == status else {
      return "expected \(Self.describe(status)), got \(Self.describe(reply.status))"
    }
    var results = reply.value.map { [$0] } ?? []
    if case .array(let all) = reply.value { results = all }
    if let count, count != results.count {
      return "expected a count of \(count), got \(results.count)"
    }
    let returned = results.compactMap(Self.data)
    if let data, returned != (data == .null ? [] : [data]) {
      return returned.isEmpty ? "no data came back" : "the data differs"
    }
    guard let index = firstUnpairedItem(among: results) else { return nil }
    let names = items[index].keys.sorted().map(\.rawValue).joined(separator: ", ")
    return "no returned item is left to match entry \(index + 1) of 'attrs' (\(names))"
  }

  /// Pairs by augmenting paths, so that a loose entry does not use up the item that another needs.
  private func firstUnpairedItem(among results: [StoredValue]) -> Int? {
    var owners: [Int?] = results.map { _ in nil }
    func pair(_ entry: Int, tried: inout Set<Int>) -> Bool {
      for index in results.indices where Self.isSubset(items[entry], of: results[index]) {
        guard tried.insert(index).inserted else { continue }
        if let owner = owners[index], !pair(owner, tried: &tried) { continue }
        owners[index] = entry
        return true
      }
      return false
    }
    return items.indices.first { entry in
      var tried: Set<Int> = []
      return !pair(entry, tried: &tried)
    }
  }

  private static func isSubset(_ expected: Attributes, of result: StoredValue) -> Bool {
    guard let actual = result.asRow else { return false }
    return expected.allSatisfy { number(actual[$0.key] ?? .null) == number($0.value) }
  }

  /// To Foundation a Boolean equals the number 0 or 1.
  private static func number(_ value: StoredValue) -> StoredValue {
    if case .bool(let flag) = value { .integer(flag ? 1 : 0) } else { value }
  }

  private static func data(in result: StoredValue) -> StoredValue? {
    if let row = result.asRow { row[.valueData] } else { result }
  }

  private static func describe(_ status: Status) -> String {
    [String(status.code), status.name].compactMap(\.self).joined(separator: " ")
  }
}
