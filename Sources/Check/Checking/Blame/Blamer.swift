import Basics
import Declarations
import Drill
import Masking
import Results

/// Moves a finding from the call that failed to the line that the update changed.
struct Blamer {
  private static let longestQuote: Int = 160

  let changes: ChangedLines

  /// `isNew` says that the baseline has no such defect, so that some changed line must be at fault.
  func blame(_ finding: inout Finding, isNew: Bool) {
    let here = changes.lines.first { $0.position.isAt(finding.location) }
    // The engine knows best which call of a move is the wrong one.
    let isInChangedCode = changes.lines.contains {
      $0.entity?.contains(finding.location.position) == true
    }
    let isAtDeed =
      finding.faults.isEmpty ? here != nil && finding.check == .preserved : isInChangedCode
    if isAtDeed || !isNew {
      if let here { Self.move(&finding, to: here) }
      return
    }
    let clues = Clues(finding)
    let scored = changes.lines.map { (line: $0, score: clues.score(of: $0)) }
    guard let best = scored.max(by: { $0.score < $1.score }), best.score > 0 else { return }
    Self.move(&finding, to: best.line)
  }

  static func move(_ finding: inout Finding, to line: ChangedLines.Line) {
    finding.previousLine = line.was.flatMap(quote)
    guard !line.position.isAt(finding.location) else { return }
    if finding.sourceLine != nil { finding.frames.insert(finding.location, at: 0) }
    finding.location = Location(
      line.position, function: line.entity?.title, mask: Mask(secrets: []))
    finding.sourceLine = quote(line.text)
  }

  /// The start of a key could not be told for one, so a long line is not cut but left out.
  private static func quote(_ text: String) -> MaskedText? {
    text.count > longestQuote ? nil : Mask(secrets: []).hide(text)
  }
}

/// What a finding says about the line that caused it.
private struct Clues {
  /// The words that tell what is asked for from what was saved, and the other way round.
  private let onlyAsked: Set<String>
  private let onlySaved: Set<String>
  /// The words that it quotes, such as a key that does not decode.
  private let quoted: Set<String>
  /// The words of every place that it names.
  private let places: Set<String>
  private let stack: [Location]
  private let isOfFormat: Bool

  init(_ finding: Finding) {
    let failed = finding.calls.filter { $0.status != 0 && $0.unrelated != true }.map(\.place.text)
    let asked = ChangedLines.words(in: finding.asked?.text ?? failed.joined(separator: " "))
    let saved = ChangedLines.words(
      in: ([finding.saved].compactMap(\.self) + finding.itemsBefore).map(\.text).joined(
        separator: " "))
    onlyAsked = asked.subtracting(saved)
    onlySaved = ChangedLines.words(in: finding.saved?.text ?? "").subtracting(asked)
    let message = finding.message.text
    let quotes = message.matches(of: /['"]([^'"\s]+)['"]/).map { String($0.1) }.filter {
      $0 != finding.secret?.text
    }
    let constants = message.matches(of: /kSec\w+/).map { String($0.0) }
    quoted = ChangedLines.words(in: (quotes + constants).joined(separator: " "))
    places = ChangedLines.words(in: finding.calls.map(\.place.text).joined(separator: " "))
      .subtracting(saved)
    stack = [finding.location] + finding.frames
    isOfFormat = finding.asked == nil
  }

  func score(of line: ChangedLines.Line) -> Int {
    let (added, removed) = (line.added, line.removed)
    let named =
      8 * min(2, added.intersection(onlyAsked).count) + 8
      * min(2, removed.intersection(onlySaved).count)
      + 12 * min(1, added.union(removed).intersection(quoted).count) + 4
      * min(1, added.intersection(places).count)
    guard let entity = line.entity else {
      // Of the many settings that a release changes, only one with a telling word can be at fault.
      return named + (isOfFormat && line.position.file.hasSuffix("Package.swift") ? 1 : 0)
    }
    let isOnStack = stack.contains(where: line.position.isAt)
    let isInFrame = stack.contains { entity.contains($0.position) }
    let isField = isOfFormat && (entity.isInstanceStorage || entity.kind == .enumCase)
    // A name that has changed in many lines was changed where it is declared.
    let declares = named > 0 && (entity.kind == .enumCase || entity.has(.isStored))
    return 2 + named + (declares ? 6 : 0) + (isOnStack ? 5 : isInFrame ? 2 : 0)
      + (isField || line.leadsToStorage ? 1 : 0) + (line.was == nil ? 0 : 1)
  }
}

extension SourcePosition {
  fileprivate func isAt(_ location: Location) -> Bool {
    file == location.file.text && line == location.line
  }
}

extension Location {
  var position: SourcePosition { SourcePosition(file: file.text, line: line) }
}
