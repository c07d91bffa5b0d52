/// What keydrill asks of the syntax reader. The answer is one line of JSON for each text.
///
/// All positions in an answer are offsets into the text's UTF-8.
package struct SyntaxRequest: Codable, Sendable {
  package enum Depth: String, Codable, Sendable {
    /// A `FileOutline` of a text whose code is blank, which is cheap enough to make for a whole project.
    case outline
    /// The same of a text as it is written.
    case wholeOutline
    /// A `FileDetail`.
    case detail
  }

  package var depth: Depth
  package var conditions: BuildConditions
  package var compiler: CompilerAnswers
  package var texts: [String]

  package init(
    depth: Depth, conditions: BuildConditions, compiler: CompilerAnswers, texts: [String]
  ) {
    self.depth = depth
    self.conditions = conditions
    self.compiler = compiler
    self.texts = texts
  }
}

/// Everything that a module's `#if` conditions can ask about, other than the platform and the compiler.
package struct BuildConditions: Codable, Hashable, Sendable {
  package var defines: [String]
  /// The modules for which `canImport` holds.
  package var importable: [String]

  package init(defines: [String], importable: Set<String>) {
    self.defines = defines
    self.importable = importable.sorted()
  }
}

/// What the compiler tells `#if` about itself, given a module's flags.
package struct CompilerAnswers: Codable, Sendable {
  package var compilerVersion: [Int]
  package var languageVersion: [Int]
  /// Those of the texts' tests that hold, each as `hasFeature(Name)` or `hasAttribute(name)`.
  package var trueTests: [String]

  package init(compilerVersion: [Int], languageVersion: [Int], trueTests: [String]) {
    self.compilerVersion = compilerVersion
    self.languageVersion = languageVersion
    self.trueTests = trueTests
  }
}
