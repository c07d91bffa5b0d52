/// The statements of a body, a branch or a closure.
package struct StatementBlock: Codable, Sendable {
  package enum Kind: Int, Codable, Sendable {
    case body, branch, closure
    /// The `else` of a `guard`, which must not run to its end.
    case exit
  }

  package var kind: Kind
  /// Between the braces, and after any `in`.
  package var range: Range<Int>
  package var statements: [Statement]
  /// How many of `$0`, `$1` and so on the closure around these statements uses.
  package var anonymousParameters: Int = 0
}

/// One statement: the unit in which code is cut.
package struct Statement: Codable, Sendable {
  package enum Form: Int, Codable, Sendable {
    /// A call whose result is not used.
    case call
    case assignment
    /// `let` or `var`.
    case binding
    /// `if`, `switch`, `for`, `do` and the like.
    case compound
    /// `return`, `throw`, `break`, `continue`, `fallthrough` or `guard`.
    case exit
    /// A local function or type.
    case declaration
    /// An expression whose value may be used.
    case value
  }

  package var form: Form
  package var range: Range<Int>
  /// What it names outside its blocks. For a call, an assignment or a binding, the subject is first.
  package var references: [NameChain] = []
  package var blocks: [StatementBlock] = []
  /// The arguments of a call, or the value assigned, with literals taken apart.
  package var operands: [Range<Int>] = []
  /// Where the expression starts, if it is one or returns one, and is not an `if` or a `switch`.
  package var expressionOffset: Int?
  /// The value of a binding, if it is one call or one property and nothing more.
  package var boundValue: Range<Int>?
}

/// A chain of names, such as `Store.shared.save(_:for:)`.
package struct NameChain: Codable, Sendable {
  package enum Root: Int, Codable, Sendable {
    /// The first link is looked up in the enclosing types, then in the modules.
    case name
    /// The first link is a parameter or a local.
    case local
    /// The links are members of `self` or `super`.
    case enclosingType
    /// The links are members of something whose type only the compiler knows.
    case unknown
    /// The only link is a string literal that is spelled like a type.
    case text
  }

  package enum Use: Int, Codable, Sendable {
    case read
    /// Called for its effect alone.
    case performed
    /// Assigned, or passed with `&`.
    case assigned
    case type
    /// The type in an `as` or an `is`.
    case cast
  }

  package struct Link: Codable, Hashable, Sendable {
    package var name: String
    /// Those of its arguments if it is called: `_` for none, and `{` for a trailing closure.
    package var labels: [String]?

    package init(name: String, labels: [String]? = nil) {
      self.name = name
      self.labels = labels
    }
  }

  /// Where the parts of a link are written.
  package struct Span: Codable, Sendable {
    /// Empty for a subscript.
    package var name: Range<Int>
    /// One for each label, or for each index of a subscript.
    package var arguments: [Range<Int>]
    /// Past its name and its arguments.
    package var end: Int
  }

  /// The `origin` of a closure, and of anything with a function's type.
  package static let functionOrigin: String = "->"

  package var root: Root
  package var use: Use
  package var offset: Int
  package var links: [Link]
  /// Where a local is declared.
  package var declaredAt: Int?
  /// Names that lead to a local's type, as in `DeclarationHead.origin`.
  package var origin: [String]?
  /// One for each link, if the chain is an expression.
  package var spans: [Span]?
  /// What is assigned to it.
  package var assignedValue: Range<Int>?
  /// The type that a binding's annotation asks of it.
  package var expectedType: Range<Int>?
}

extension StatementBlock {
  /// Its statements at every depth, each before those inside it.
  package var allStatements: [Statement] { statements.flatMap(\.withNested) }

  package var allReferences: [NameChain] { allStatements.flatMap(\.references) }
}

extension Statement {
  /// Itself, then the statements inside it.
  package var withNested: [Statement] { [self] + blocks.flatMap(\.allStatements) }

  package var allReferences: [NameChain] { withNested.flatMap(\.references) }
}
