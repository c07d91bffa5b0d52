/// Nested ranges of tokens, which answers "what is around this token?" without a scan of the file.
struct Nesting<Element: Sendable>: Sendable {
  private var entries: [(range: Range<Int>, element: Element, parent: Int?)] = []

  init(_ elements: [Element], range: (Element) -> Range<Int>) {
    let ranged = elements.map { (range($0), $0) }.filter { !$0.0.isEmpty }
    var open: [Int] = []
    for (range, element) in ranged.sorted(by: { $0.0.lowerBound < $1.0.lowerBound }) {
      while let last = open.last, entries[last].range.upperBound <= range.lowerBound {
        open.removeLast()
      }
      entries.append((range, element, open.last))
      open.append(entries.count - 1)
    }
  }

  /// Innermost first.
  func around(_ index: Int) -> [Element] {
    let count = entries.countOfPrefix { $0.range.lowerBound <= index }
    guard count > 0 else { return [] }
    return sequence(first: count - 1) { entries[$0].parent }
      .filter { entries[$0].range.contains(index) }.map { entries[$0].element }
  }
}

extension Array {
  /// By bisection, so `holds` must be true of a prefix and of nothing after it.
  func countOfPrefix(where holds: (Element) -> Bool) -> Int {
    var (low, high) = (0, count)
    while low < high {
      let middle = (low + high) / 2
      if holds(self[middle]) { low = middle + 1 } else { high = middle }
    }
    return low
  }
}
