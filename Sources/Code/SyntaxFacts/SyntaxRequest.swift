/// What keydrill asks of the syntax reader. The answer is one line of JSON for each text.
///
/// All positions in an answer are offsets into the text's UTF-8.
package struct SyntaxRequest: Codable, Sendable {
  package enum Depth: String, Codable, Sendable {
    /// A `FileOutline`, which is cheap enough to make for a whole project.
    case outline
    /// A `FileDetail`.
    case detail
  }

  package var depth: Depth
  package var conditions: BuildConditions
  package var texts: [String]

  package init(depth: Depth, conditions: BuildConditions, texts: [String]) {
    self.depth = depth
    self.conditions = conditions
    self.texts = texts
  }
}

/// Everything that a module's `#if` conditions can ask about, other than the platform.
package struct BuildConditions: Codable, Hashable, Sendable {
  /// The compiler's own JSON account of its version, features and attributes, given the module's flags.
  package var compiler: String
  package var defines: [String]
  /// The modules for which `canImport` holds.
  package var importable: [String]

  package init(compiler: String, defines: [String], importable: Set<String>) {
    self.compiler = compiler
    self.defines = defines
    self.importable = importable.sorted()
  }
}
