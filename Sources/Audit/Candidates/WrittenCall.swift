/// Swift that calls a routine from outside.
package struct WrittenCall: Hashable, Sendable {
  var text: String
  var canThrow: Bool = false
  var awaits: Bool = false
  /// The modules, other than the app's, whose declarations it names.
  package internal(set) var modules: Set<String> = []
  /// Whether some argument is text that keydrill made up, and so may name a place that no user has.
  package internal(set) var hasMadeUpText: Bool = false
  /// Whether it names something private.
  package internal(set) var isPrivate: Bool = false
  var discardsResult: Bool = false
  /// The value of `receiver`, where the call needs that variable.
  var variable: String?

  init(_ text: String) {
    self.text = text
  }

  package var statement: String {
    let effects = (canThrow ? "try " : "") + (awaits ? "await " : "")
    let declaration = variable.map { "var receiver = \(effects)\($0); " } ?? ""
    return declaration + (discardsResult ? "_ = " : "") + effects + text
  }

  /// Takes on what a part of the expression needs.
  mutating func absorb(_ part: WrittenCall) {
    canThrow = canThrow || part.canThrow
    awaits = awaits || part.awaits
    modules.formUnion(part.modules)
    hasMadeUpText = hasMadeUpText || part.hasMadeUpText
    isPrivate = isPrivate || part.isPrivate
  }
}
