import SourceLexer

/// A lexed file with its declarations and calls. It is read without a compiler, so it is a guess
/// that tolerates code which does not build here.
package final class IndexedFile: Sendable {
  package let path: String
  package let source: LexedSource
  package let outline: Outline
  private let types: Nesting<TypeOutline>
  private let functions: Nesting<Declaration>
  private let locals: [String: [Declaration]]

  package init(path: String, text: String) {
    self.path = path
    source = LexedSource(
      text, language: path.lowercased().hasSuffix(".swift") ? .swift : .objectiveC)
    outline = Outline(source)
    types = Nesting(outline.types, range: \.body)
    functions = Nesting(outline.declarations, range: \.body)
    locals = Dictionary(grouping: outline.declarations.filter { $0.scope != nil }, by: \.name)
  }

  package var isSwift: Bool { source.language == .swift }

  package subscript(index: Int) -> Token { source[index] }

  package subscript(range: Range<Int>) -> Code { Code(file: self, range: range) }

  /// The types around a token, innermost first.
  package func types(around index: Int) -> [TypeOutline] {
    types.around(index)
  }

  /// The innermost function or computed property around a token.
  package func function(around index: Int) -> Declaration? {
    functions.around(index).first
  }

  package func declarations(in range: Range<Int>) -> ArraySlice<Declaration> {
    let start = outline.declarations.countOfPrefix { $0.token < range.lowerBound }
    return outline.declarations[start...].prefix { $0.token < range.upperBound }
  }

  package func parameters(of function: Declaration) -> [Declaration] {
    declarations(in: function.token..<max(function.token, function.body.lowerBound))
      .filter { $0.kind == .parameter && $0.scope == function.body }
  }

  package func calls(named name: String) -> [Reference] {
    (outline.calls[name] ?? []).map { Reference(file: self, token: $0) }
  }

  /// The local variable or parameter that `name` means at a token.
  package func local(_ name: String, at index: Int) -> Declaration? {
    guard let named = locals[name] else { return nil }
    let start = functions.around(index).last?.token ?? 0
    let nearby = named[named.countOfPrefix { $0.token < start }...].prefix { $0.token <= index }
    return nearby.last { $0.isInScope(at: index) }
  }

  /// The innermost call or message in whose brackets a token lies.
  package func call(around index: Int) -> Reference? {
    var position = index - 1
    while position >= max(0, index - 200), !self[position].opensGroup {
      position = min(position, source.partner(of: position)) - 1
    }
    if self[position].text == "(", self[position - 1].isWord {
      return Reference(file: self, token: position - 1)
    }
    guard self[position].text == "[" else { return nil }
    return outline.messages[source.partner(of: position)].map { Reference(file: self, token: $0) }
  }

  /// The index of the `{` around a token.
  package func block(around index: Int) -> Int? {
    var position = index - 1
    while position >= 0 {
      if self[position].text == "{" { return position }
      position = min(position, source.partner(of: position)) - 1
    }
    return nil
  }
}

/// A variable, parameter, enum case or function. Ranges are of tokens, and empty when absent.
package struct Declaration: Sendable {
  package enum Kind: Sendable {
    case variable
    case parameter
    /// A name that a loop, a pattern or a closure binds, to a value that the source does not show.
    case binding
    case enumCase
    case function
  }

  package var kind: Kind
  package var name: String
  package var token: Int
  /// The types that it is a member of, outermost first.
  package var owners: [String] = []
  /// Where a local name can be seen. Nil for members and globals.
  package var scope: Range<Int>?
  /// The `else` block of the `guard` that declares it.
  var gapInScope: Range<Int> = 0..<0
  /// Set only for Swift's variables.
  package var isStatic: Bool = false
  /// For a function, what it returns.
  package var type: Range<Int> = 0..<0
  package var value: Range<Int> = 0..<0
  /// Between the braces of a function or a computed property.
  package var body: Range<Int> = 0..<0
  /// A function's argument labels, with "" for none.
  package var labels: [String] = []
  /// A parameter's place in its function's list.
  package var position: Int = 0
}

extension Declaration {
  fileprivate func isInScope(at index: Int) -> Bool {
    scope?.contains(index) == true && !value.contains(index) && !gapInScope.contains(index)
  }

  /// A variable of which nothing is known but where it can be seen.
  package init(local name: String, at token: Int, in scope: Range<Int>) {
    self.init(kind: .variable, name: name, token: token, scope: scope)
  }
}

/// A type's declaration or one of its extensions.
package struct TypeOutline: Sendable {
  package var name: String
  package var inherits: [String]
  package var body: Range<Int>
  package var isEnum: Bool = false
}
