extension Sequence {
  /// The first element for each key, in order.
  package func distinct<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
    var seen: Set<Key> = []
    return filter { seen.insert(key($0)).inserted }
  }
}

extension Sequence where Element: Hashable {
  /// Each element once, in order.
  package var distinct: [Element] { distinct(by: \.self) }
}

extension Array where Element: Equatable {
  /// Removes one of its elements that equals `element`, and says whether it had any.
  package mutating func strike(_ element: Element) -> Bool {
    firstIndex(of: element).map { remove(at: $0) } != nil
  }
}
