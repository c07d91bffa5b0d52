import Declarations
import Foundation
import SourceLexer
import SyntaxFacts

/// For a migration whose only call is in an `#if DEBUG`.
struct DebugCallFixer: Fixer {
  func candidates(for trouble: Trouble) -> [Candidate] {
    guard !trouble.losses.isEmpty else { return [] }
    let code = trouble.diagnosis.code
    let movers = code.graph.entities.filter { !$0.file.isDependency && code.mayMove($0) }
    return movers.flatMap { mover in
      let files = code.catalog.files.map(\.file).filter {
        !$0.isDependency && $0.words.isSuperset(of: ["DEBUG", mover.name])
      }
      return files.map { file in
        var candidate = Candidate(
          "calls \(mover.title) in release builds too", for: trouble.losses.map(\.secret))
        candidate.add(edits(freeing: mover, in: file), to: SourceText(file))
        return candidate
      }
    }
  }

  /// Only where the call is all that the branch holds, since nothing else in it is meant to ship.
  private func edits(freeing mover: Entity, in file: CatalogFile) -> [TextEdit] {
    let (source, text) = (LexedSource(file.source.text), SourceText(file))
    let openings = source.tokens.indices.filter { source.matches("#if", "DEBUG", at: $0) }
    return openings.flatMap { opening -> [TextEdit] in
      let branch = source.tokens[(opening + 2)...].prefix { $0.kind != .directive }
      let closing = source[branch.endIndex]
      guard closing.text == "#endif", branch.first?.startsLine == true,
        branch.count(where: \.startsLine) == 1,
        branch.indices.contains(where: { source.matches(mover.name, "(", at: $0) })
      else { return [] }
      let condition = source[opening].bytes.lowerBound..<source[opening + 1].bytes.upperBound
      return [text.removing(condition), text.removing(closing.bytes)]
    }
  }
}
