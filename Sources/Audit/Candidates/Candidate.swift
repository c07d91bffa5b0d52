import Basics
import Discovery

/// A piece of the project's code that may migrate secrets, and how to run it.
package struct Candidate: Sendable {
  package enum Role: Sendable {
    /// It is named as a migration and reaches the keychain, so a run that does not judge it has no verdict.
    case named
    /// It reads defaults or a file, writes the keychain, and deletes what it read.
    case likely
    /// It reads one place and writes another.
    case suspected
    /// It calls one of those, and may guard it or supply its arguments.
    case caller
    /// It calls one of those, and is worth running only if that one shows no move by itself.
    case fallback
    /// It is named as a migration, but nothing calls it, so no user's device runs it.
    case unused
  }

  /// `Session.migrate(from:)`.
  package let title: String
  package let position: SourcePosition
  package let lines: ClosedRange<Int>
  package internal(set) var role: Role
  /// Nil if it needs a value of `unmakeableType`.
  package internal(set) var call: WrittenCall?
  package internal(set) var unmakeableType: String?
  /// What the types that it decodes look like.
  package let shapes: [ValueShape]
  /// The positions of the migrations, of the first three roles, that it is or leads to.
  package internal(set) var leadsTo: Set<SourcePosition>

  package var isPlainlyAMigration: Bool { role == .named || role == .likely }

  /// Whether a line of code is in it.
  package func contains(_ line: SourcePosition) -> Bool {
    line.file == position.file && lines.contains(line.line ?? 0)
  }
}
