import Basics
import SyntaxFacts

/// A place in a slice that tells keydrill when a launch reaches it.
package struct Tripwire: Sendable {
  package enum Kind: Sendable {
    /// Code that has not been compiled yet, by the key of its declaration.
    case deferred(UInt64)
    /// Code that cannot run.
    case stop
    /// A call that is passed over, the `skip` name that asked for that, and what it gives instead.
    case passedOver(skipName: String?, giving: EmptyResult? = nil)
  }

  package var kind: Kind
  package var position: SourcePosition
  /// What is called, as it is written.
  package var subject: String
  package var obstacle: CompileObstacle?

  /// In the order of the source.
  package func precedes(_ other: Tripwire) -> Bool {
    (position.file, position.line ?? 0, position.column ?? 0)
      < (other.position.file, other.position.line ?? 0, other.position.column ?? 0)
  }
}

/// Why some code cannot compile.
package struct CompileObstacle: Sendable {
  /// The compiler's words, or staging's.
  package var reason: String
  package var help: String?
  /// Where the compiler said them, which may be in a declaration that the code uses.
  package var position: SourcePosition
  /// What the file at `position` imports that has no Swift source here.
  package var absentModules: [String]
}

/// What stands in the place of a statement, for reading errors in that text.
struct Replacement {
  enum Kind {
    /// A call that returns, with the operands that are left in it.
    case returning(operands: [Range<Int>])
    case final
  }

  var start: Int
  var kind: Kind
}
