import Basics
import Declarations
import Drill
import Masking
import Results

/// Moves a finding from the call that failed to the line that the update changed.
struct Blamer {
  private static let longestQuote: Int = 160
  /// These lie in the steps of a move, whichever change has made that move run.
  private static let missteps: Set<Defect> = [
    .deleteBeforeAdd, .reprotectsByDeleting, .ignoredWriteStatus, .doneTooEarly,
  ]

  let changes: ChangedLines
  /// How the new code gets each secret, by its name.
  let reads: [String: Reading]

  /// `isNew` says that the baseline has no such defect, so that some changed line must be at fault.
  func blame(_ finding: inout Finding, isNew: Bool) {
    if isNew, let explanation = Explainer(changes: changes).explanation(of: finding) {
      explanation.amend(&finding)
      if let line = explanation.line { return Self.move(&finding, to: line) }
    }
    if let step = misstep(of: finding) { return Self.move(&finding, to: step) }
    let here = changes.lines.first { $0.position.isAt(finding.location) }
    if !isNew || isAtDeed(finding, onChangedLine: here != nil) {
      if let here { Self.move(&finding, to: here) }
      return
    }
    let reader = finding.secret.flatMap { reads[$0.text] }.map(\.probe.entity)
    let basis = changes.new.storage.fingerprints.basis(of: [reader].compactMap(\.self))
    let clues = Clues(finding, readerBasis: basis.entities)
    let scored = changes.lines.map { (line: $0, score: clues.score(of: $0)) }
    guard let best = scored.max(by: { $0.score < $1.score }), best.score > 0 else { return }
    Self.move(&finding, to: best.line)
  }

  static func move(_ finding: inout Finding, to line: ChangedLines.Line) {
    finding.previousLine = line.isRewritten ? line.was.flatMap(quote) : nil
    guard !line.position.isAt(finding.location) else { return }
    if let depth = finding.frames.firstIndex(where: line.position.isAt) {
      finding.frames.removeFirst(depth + 1)
    } else if finding.sourceLine != nil {
      finding.frames.insert(finding.location, at: 0)
    }
    finding.location = Location(
      line.position, function: line.entity?.title, mask: Mask(secrets: []))
    finding.sourceLine = quote(line.text)
  }

  /// The changed line of a move, where the finding is at the call of that move in another module.
  private func misstep(of finding: Finding) -> ChangedLines.Line? {
    guard finding.kind.map(Self.missteps.contains) == true else { return nil }
    let steps = changes.lines.filter { $0.entity.map(changes.new.storage.mayMove) == true }
    return ([finding.location] + finding.frames).lazy.compactMap { frame in
      steps.first { $0.position.isAt(frame) }
    }.first
  }

  /// The engine knows best which call of a move is the wrong one.
  private func isAtDeed(_ finding: Finding, onChangedLine: Bool) -> Bool {
    let position = finding.location.position
    guard !finding.faults.isEmpty else {
      return onChangedLine && (finding.check == .preserved || finding.kind == .traps)
    }
    return changes.lines.contains { $0.entity?.contains(position) == true }
  }

  /// The start of a key could not be told for one, so a long line is not cut but left out.
  private static func quote(_ text: String) -> MaskedText? {
    text.count > longestQuote ? nil : Mask(secrets: []).hide(text)
  }
}

extension SourcePosition {
  func isAt(_ location: Location) -> Bool { file == location.file.text && line == location.line }
}

extension Location {
  var position: SourcePosition { SourcePosition(file: file.text, line: line) }
}

extension Finding {
  var kind: Defect? { defect.flatMap(Defect.init) }
}
