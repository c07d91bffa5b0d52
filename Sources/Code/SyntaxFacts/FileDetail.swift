/// A file's code, and the rewriting that takes a parser to find.
package struct FileDetail: Codable, Sendable {
  /// Where the parser first met something that is not Swift.
  package var firstSyntaxError: Int?
  /// The `#if` lines, and the branches that an iPhone does not compile.
  package var inactive: [Range<Int>] = []
  /// The modules that a `canImport` asked for in vain.
  package var unimportable: [NameUse] = []
  package var edits: [TextEdit] = []
  package var refusals: [SyntaxRefusal] = []
  /// By the offset at which the declaration starts.
  package var declarations: [Int: DeclarationDetail] = [:]
}

/// A replacement for some bytes of a file.
package struct TextEdit: Codable, Hashable, Sendable {
  package var range: Range<Int>
  package var text: String

  package init(_ range: Range<Int>, _ text: String) {
    self.range = range
    self.text = text
  }

  package init(inserting text: String, at offset: Int) {
    self.init(offset..<offset, text)
  }
}

/// A construct that cannot be made to run here.
package struct SyntaxRefusal: Codable, Sendable {
  package enum Reason: String, Codable, Sendable {
    case malformedCondition, optionalRequirement, managedProperty, guardedErrorPattern
  }

  package var reason: Reason
  package var offset: Int
}

/// A name, and the text around it that stands or falls with it.
package struct NameUse: Codable, Sendable {
  package var name: String
  package var range: Range<Int>

  package init(name: String, range: Range<Int>) {
    self.name = name
    self.range = range
  }
}

/// The parts of one declaration, other than its members.
package struct DeclarationDetail: Codable, Sendable {
  /// What its attributes and types name.
  package var signature: [NameChain] = []
  /// The named types of its parameters, result or value, outermost first.
  package var types: [NameUse] = []
  package var inherited: [NameUse] = []
  /// From the colon to the last inherited type.
  package var inheritanceClause: Range<Int>?
  package var attributes: [NameUse] = []
  package var modifiers: [NameUse] = []
  /// Where a modifier can be added.
  package var keywordOffset: Int = 0
  /// Just inside the brace that opens its members.
  package var membersOffset: Int?
  /// Its body, or one for each accessor.
  package var bodies: [StatementBlock] = []
  /// The initial values of a property, or the default arguments of a function.
  package var values: [Statement] = []
  /// Those of a function, an initialiser or a subscript.
  package var parameters: [ParameterDetail] = []
  /// The values that each of an enum's cases carries, by the name of the case.
  package var payloads: [String: [ParameterDetail]] = [:]
  /// The written type of its value or result, or what an alias stands for.
  package var result: WrittenType?
  /// For `var a: String, b: Int`, the written type of each name after the first.
  package var laterResults: [String: WrittenType] = [:]
  package var genericParameters: [String] = []
  /// Its parameters and locals.
  package var locals: [LocalDetail] = []
  /// The bodies that run when it is assigned: `set`, `willSet` and `didSet`.
  package var setters: [Range<Int>] = []
  package var isFailable: Bool = false

  package init() {}
}
