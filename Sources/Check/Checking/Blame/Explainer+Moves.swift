import Basics
import Declarations
import Results
import SourceLexer

/// Why a secret is left where it was, although the update has code to move it.
extension Explainer {
  /// The code looks for the old value under a name that differs only in case or punctuation.
  func misspeltPlace(_ finding: Finding) -> Explanation? {
    func letters(_ name: String) -> String {
      name.lowercased().filter { $0.isLetter || $0.isNumber }
    }
    let asked =
      finding.asked?.text.split(separator: " and ").compactMap { String($0).placeName } ?? []
    // With one place asked, the new name is the update's choice, and no move's slip.
    guard asked.count > 1, let saved = finding.saved?.text.placeName,
      let slip = asked.first(where: { $0 != saved && letters($0) == letters(saved) }),
      let line = changes.lines.first(where: { $0.text.contains("\"\(slip)\"") })
    else { return nil }
    return Explanation(
      clause: "the code looks for the old value under '\(slip)', and the release wrote '\(saved)'",
      help: "spell the old name as the release did", line: line)
  }

  /// The launch moves one account of the old service, and not this one.
  func partialMove(_ finding: Finding) -> Explanation? {
    guard let saved = finding.saved?.text, let name = saved.placeName,
      let service = saved.split(separator: name).first, finding.calls.contains(where: \.isWrite),
      let other = finding.calls.first(where: { $0.status == 0 && $0.place.text.hasPrefix(service) })
    else { return nil }
    let calls = new.movers.filter(new.launchPath.contains).flatMap(new.graph.accesses(to:))
    // The innermost call is the one that chooses the account.
    let innermost = calls.min { new.graph.height(of: $0.caller) < new.graph.height(of: $1.caller) }
    guard let line = changes.lines.first(where: { $0.position == innermost?.position })
    else { return nil }
    return Explanation(
      clause: "the launch moves \(other.place), and leaves this one",
      help: "move the item of every account, and not only that of one", line: line)
  }

  func moveThatDoesNotRun(_ finding: Finding) -> Explanation? {
    guard let saved = finding.saved?.text, let name = saved.placeName,
      !finding.calls.contains(where: { $0.place.text == saved })
    else { return nil }
    let movers = new.graph.entities.filter { entity in
      guard !entity.file.isDependency, new.storage.mayMove(entity) else { return false }
      let basis = new.storage.fingerprints.basis(of: [entity]).entities
      return basis.contains { $0.file.literals(in: $0.range).contains(name) }
    }
    return movers.lazy.compactMap {
      new.launchPath.contains($0) ? earlyExit(of: $0) : uncompiledCall(of: $0)
    }.first
  }

  /// The last way out of a move before its first use of storage.
  private func earlyExit(of mover: Entity) -> Explanation? {
    let reads =
      new.graph.accesses(in: mover).compactMap(\.mention)
      + new.storage.plain.uses(in: mover).compactMap(\.mention)
    guard let first = reads.map(\.statement.range.lowerBound).min(),
      let exit = mover.statements.last(where: { $0.canExit && $0.range.upperBound <= first })
    else { return nil }
    let number = mover.file.lines(of: exit.range).lowerBound
    return changes.lines.first { $0.entity == mover && $0.position.line == number }.map {
      Explanation(
        clause: "\(mover.title) returns before it looks for the old value",
        help: "drop this condition, or call the move where it holds, before the first read",
        line: $0)
    }
  }

  private func uncompiledCall(of mover: Entity) -> Explanation? {
    // A call that the release left out too is for another platform.
    guard changes.old.inactiveCall(named: mover.name) == nil,
      let line = new.inactiveCall(named: mover.name)
    else { return nil }
    return Explanation(
      clause: "\(mover.title) is called in an #if that this configuration leaves out",
      help: "call it in every configuration, before the first read", line: line)
  }
}

extension AppCode {
  fileprivate func inactiveCall(named name: String) -> ChangedLines.Line? {
    for file in storage.catalog.files.map(\.file)
    where !file.isDependency && file.words.contains(name) {
      let (source, inactive) = (LexedSource(file.source.text), file.staged?.detail.inactive ?? [])
      let call = source.tokens.indices.first { index in
        source.matches(name, "(", at: index)
          && inactive.contains { $0.contains(source[index].bytes.lowerBound) }
      }
      guard let number = call.map({ source[$0].line }) else { continue }
      let lines = file.source.text.split(separator: "\n", omittingEmptySubsequences: false)
      return ChangedLines.Line(
        position: SourcePosition(file: file.source.path, line: number),
        text: String(lines[number - 1].drop(while: \.isWhitespace)), was: nil, entity: nil)
    }
    return nil
  }
}
