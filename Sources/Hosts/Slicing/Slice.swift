import Basics
import Declarations
import Staging

/// The part of an app that is compiled, with a tripwire wherever code was left out.
package struct Slice {
  /// One file of it.
  struct Part {
    var file: CatalogFile
    var entities: [Entity]
    var staged: StagedSource
    var replacements: [Replacement]
  }

  /// By the number that the compiled code reports.
  package internal(set) var tripwires: [Int: Tripwire] = [:]
  var parts: [Part] = []
  var opened: Set<Entity> = []

  /// Empty for a module of which nothing is needed.
  package func files(of module: String) -> [StagedSource] {
    parts.filter { $0.file.module == module }.map(\.staged)
  }
}

/// One error of the compiler's.
package struct CompilerError: Sendable {
  package var module: String
  package var message: String
  /// The error's own position, then those of its notes.
  package var positions: [SourcePosition]

  package init(module: String, message: String, positions: [SourcePosition]) {
    self.module = module
    self.message = message
    self.positions = positions
  }
}
