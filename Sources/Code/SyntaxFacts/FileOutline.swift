/// What a file imports and declares, in the `#if` branches that an iPhone compiles.
package struct FileOutline: Codable, Sendable {
  package var imports: [Import] = []
  package var declarations: [DeclarationHead] = []
  package var hasSyntaxError: Bool = false
}

/// An `import` statement.
package struct Import: Codable, Sendable {
  package var module: String
  package var range: Range<Int>
  /// All that follows the keyword, such as `class Foundation.UserDefaults`.
  package var path: Range<Int>
  package var accessLevel: Range<Int>?
  package var isExported: Bool
}

/// A declaration at the top of a file or inside a type, without its code.
package struct DeclarationHead: Codable, Sendable {
  package enum Kind: Int, Codable, Sendable {
    case classOrActor, structure, enumeration, protocolType, typeAlias, associatedType
    case typeExtension, enumCase, property, function, initializer, deinitializer, subscriptMember
    /// An operator, a precedence group, a macro, or a statement outside any function.
    case other
  }

  package struct Traits: OptionSet, Codable, Sendable {
    package static let isStatic: Traits = Traits(rawValue: 1 << 0)
    package static let isStored: Traits = Traits(rawValue: 1 << 1)
    package static let isLazy: Traits = Traits(rawValue: 1 << 2)
    package static let isOverride: Traits = Traits(rawValue: 1 << 3)
    package static let isConvenience: Traits = Traits(rawValue: 1 << 4)
    package static let canThrow: Traits = Traits(rawValue: 1 << 5)
    /// A function with no result.
    package static let returnsNothing: Traits = Traits(rawValue: 1 << 6)
    /// The compiler needs the code to know the type: a `some` result, or a property with no annotation.
    package static let infersType: Traits = Traits(rawValue: 1 << 7)
    /// It has an attribute that may be a property wrapper or a macro.
    package static let hasCustomAttribute: Traits = Traits(rawValue: 1 << 8)
    /// A property whose initial value is more than a literal.
    package static let computesValue: Traits = Traits(rawValue: 1 << 9)
    package static let isPrivate: Traits = Traits(rawValue: 1 << 10)

    package let rawValue: Int

    package init(rawValue: Int) {
      self.rawValue = rawValue
    }
  }

  package var kind: Kind
  /// Several for `var a, b`. An extension has the dotted name of its type.
  package var names: [String]
  package var range: Range<Int>
  package var traits: Traits = []
  /// A hash of its text, less its bodies and members.
  package var signatureHash: UInt64 = 0
  package var parameters: [Parameter]?
  /// Names that lead to the type of its value or result: `["Store"]`, or `["Store", "shared"]`.
  package var origin: [String]?
  /// The literal for "nothing" in the type of its value or result, if that type has one.
  package var emptyResult: EmptyResult?
  /// The dotted names after the colon.
  package var inherited: [String]?
  package var members: [DeclarationHead]?
}

/// What a call that is passed over can give in place of its result, as Swift spells it.
package enum EmptyResult: String, Codable, Sendable {
  case noValue = "nil"
  case noElements = "[]"
  case noEntries = "[:]"
  case no = "false"
  case zero = "0"
}

/// A parameter, as far as it decides which calls can mean its function.
package struct Parameter: Codable, Hashable, Sendable {
  /// `_` for none.
  package var label: String
  /// Whether it has a default or is variadic.
  package var isOptional: Bool
}
