import Basics
import Scenarios

/// Code that one launch reached and could not run.
package struct Halt: Sendable {
  /// What it says without a look at the stack, which takes a symbolizer.
  package let stop: Stop
  package let site: CallSite
}

/// Turns the call sites of one executable into the user's lines. It outlives a slice's growth.
package struct LineReader: Sendable {
  let symbolizer: Symbolizer
  let ranking: FrameRanking

  /// Each line of the user's that led to a call, innermost first.
  package func lines(at site: CallSite) -> [SourcePosition] {
    ranking.positions(of: symbolizer.frames(at: site.addresses))
  }

  /// Looks them all up at once, which is much quicker than one by one.
  package func prepare(_ sites: some Sequence<CallSite>) {
    _ = symbolizer.frames(at: Array(Set(sites.flatMap(\.addresses))))
  }
}

extension LineReader: Hashable {
  package static func == (left: LineReader, right: LineReader) -> Bool {
    left.symbolizer === right.symbolizer
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(symbolizer)) }
}
