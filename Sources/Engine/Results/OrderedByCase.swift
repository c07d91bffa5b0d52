/// An enum that sorts in the order of its cases, which Swift does not derive beside raw values.
package protocol OrderedByCase: CaseIterable, Comparable {}

extension OrderedByCase {
  package static func < (left: Self, right: Self) -> Bool {
    allCases.prefix { $0 != right }.contains(left)
  }
}
