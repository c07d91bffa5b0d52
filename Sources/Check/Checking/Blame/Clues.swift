import Declarations
import Results

/// What a finding says about the line that caused it.
struct Clues {
  /// The words that tell what is asked for from what was saved, and the other way round.
  private let onlyAsked: Set<String>
  private let onlySaved: Set<String>
  /// The words that it quotes, such as a key that does not decode.
  private let quoted: Set<String>
  /// The words of every place that it names.
  private let places: Set<String>
  private let stack: [Location]
  private let isOfFormat: Bool
  /// The declarations that decide what the secret's reader gives.
  private let readerBasis: Set<Entity>

  init(_ finding: Finding, readerBasis: Set<Entity>) {
    self.readerBasis = readerBasis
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
    let named = score(ofWordsIn: line)
    guard let entity = line.entity else {
      // Of the many settings that a release changes, only one with a telling word can be at fault.
      return named + (isOfFormat && line.position.file.hasSuffix("Package.swift") ? 1 : 0)
    }
    let isOnStack = stack.contains(where: line.position.isAt)
    let isField = isOfFormat && (entity.isInstanceStorage || entity.kind == .enumCase)
    // A name that has changed in many lines was changed where it is declared.
    let declares = named > 0 && (entity.kind == .enumCase || entity.has(.isStored))
    let signs: [(holds: Bool, points: Int)] = [
      (declares, 6), (isOnStack, 3), (stack.contains { entity.contains($0.position) }, 2),
      (readerBasis.contains(entity), 4), (isField || line.leadsToStorage, 1), (line.was != nil, 1),
    ]
    return signs.filter(\.holds).reduce(2 + named) { $0 + $1.points }
  }

  private func score(ofWordsIn line: ChangedLines.Line) -> Int {
    let (added, removed) = (line.added, line.removed)
    let matches: [(words: Set<String>, most: Int, points: Int)] = [
      (added.intersection(onlyAsked), 2, 8), (removed.intersection(onlySaved), 2, 8),
      (added.union(removed).intersection(quoted), 1, 12), (added.intersection(places), 1, 4),
    ]
    return matches.reduce(0) { $0 + min($1.most, $1.words.count) * $1.points }
  }
}
