import Basics
import Declarations
import Foundation
import OSSupport
import Probes

/// The lines that an update has changed, in the code and the settings that a story rests on.
struct ChangedLines {
  struct Line {
    let position: SourcePosition
    let text: String
    /// What the baseline has in its place, if anything.
    let was: String?
    /// Nil for a line of settings.
    let entity: Entity?
    var leadsToStorage: Bool = false
    /// Whether its function is one that the baseline lacks.
    var isInNewCode: Bool = false

    /// Whether `was` is an earlier form of it, and not just what stood there.
    var isRewritten: Bool {
      let kept = ChangedLines.words(in: text).subtracting(added).count
      return !isInNewCode && kept > 0 && 2 * kept >= min(added.count, removed.count) + kept
    }

    /// The names and the pieces of text that only one of the two versions has here.
    var added: Set<String> {
      ChangedLines.words(in: text).subtracting(ChangedLines.words(in: was ?? ""))
    }
    var removed: Set<String> {
      ChangedLines.words(in: was ?? "").subtracting(ChangedLines.words(in: text))
    }
  }

  let old: AppCode
  let new: AppCode
  private(set) var lines: [Line] = []

  init(from old: AppCode, to new: AppCode, running probes: [Probe]) {
    self.old = old
    self.new = new
    let roots = probes.flatMap { probe in
      probe.accesses.map { new.storage.fingerprints.basis(of: $0, includesCallees: true).entities }
        + [
          probe.isDirect
            ? new.storage.fingerprints.basis(of: [probe.entity]).entities : [probe.entity],
          Set(new.storage.declarations(namedIn: probe.body).filter { $0.kind == .enumCase }),
        ]
    }
    let makers = probes.compactMap(\.entity.owner).distinct.flatMap(
      new.storage.catalog.members(ofType:)
    )
    .filter { $0.has(.isStatic) && $0.has(.isStored) }
    let entities = roots.reduce(new.storage.fingerprints.basis(of: makers).entities) {
      $0.union($1)
    }
    var changed = entities.filter(isChanged)
    if changed.isEmpty {
      changed = new.storage.fingerprints.allBeneath(Array(entities)).filter(isChanged)
    }
    let byFile = Dictionary(grouping: changed, by: \.file.source.path)
    for (path, entities) in byFile.sorted(by: { $0.key < $1.key }) {
      let earlier = entities.lazy.compactMap(counterpart).first?.file ?? file(like: path)
      for change in Self.changes(from: earlier?.source.text ?? "", to: entities[0].file.source.text)
      {
        // An `#if` lies outside the declaration that it has switched.
        let isCondition = change.text.hasPrefix("#if") || change.text.hasPrefix("#elseif")
        let holders = entities.filter {
          $0.lines.contains(change.line) || (isCondition && $0.lines.lowerBound > change.line)
        }
        guard let entity = holders.min(by: { $0.range.count < $1.range.count }),
          !entity.isNominal || change.line == entity.position.line
        else { continue }
        var line = Line(
          position: SourcePosition(file: path, line: change.line), text: change.text,
          was: change.was, entity: entity)
        line.isInNewCode = entity.kind == .function && counterpart(of: entity) == nil
        line.leadsToStorage = new.graph.accesses(in: entity).contains {
          $0.position == line.position
        }
        lines.append(line)
      }
    }
    lines += Self.settings(from: old, to: new)
  }

  /// The changed lines of the project's files that are not sources.
  static func settings(from old: AppCode, to new: AppCode) -> [Line] {
    new.app.settingsFiles.flatMap { path -> [Line] in
      let earlier =
        old.app.settingsFiles.first { $0 == path }
        ?? old.app.settingsFiles.first { name(of: $0) == name(of: path) }
      let before = earlier.flatMap { try? old.app.tree.text(of: $0) }
      guard let after = try? new.app.tree.text(of: path) else { return [] }
      return changes(from: before ?? "", to: after).map {
        Line(
          position: SourcePosition(file: path, line: $0.line), text: $0.text, was: $0.was,
          entity: nil)
      }
    }
  }

  static func words(in text: String) -> Set<String> {
    Set(text.split { !$0.isLetter && !$0.isNumber }.filter { $0.count > 1 }.map { $0.lowercased() })
  }

  private func isChanged(_ entity: Entity) -> Bool {
    counterpart(of: entity).map(old.storage.fingerprints.hash(of:))
      != new.storage.fingerprints.hash(of: entity)
  }

  private func counterpart(of entity: Entity) -> Entity? {
    let catalog = old.storage.catalog
    let named =
      catalog.members[entity.name, default: []] + catalog.globals[entity.name, default: []]
      + catalog.types[entity.path, default: []]
    let alike = named.filter { $0.title == entity.title && $0.kind == entity.kind }
    return alike.first { $0.head.signatureHash == entity.head.signatureHash } ?? alike.first
  }

  private func file(like path: String) -> CatalogFile? {
    old.storage.catalog.files.first { Self.name(of: $0.file.source.path) == Self.name(of: path) }?
      .file
  }

  private static func name(of path: String) -> String? { Paths.components(of: path).last }

  /// A line that was only removed is shown at the one that follows it.
  private static func changes(from before: String, to after: String) -> [(
    line: Int, text: String, was: String?
  )] {
    guard before != after else { return [] }
    func lines(of text: String) -> [String] {
      text.split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" }.map {
        $0.trimmingCharacters(in: .whitespaces)
      }
    }
    let (old, new) = (lines(of: before), lines(of: after))
    let difference = new.difference(from: old)
    let (removed, inserted) = (
      Set(difference.removals.map(\.offset)), Set(difference.insertions.map(\.offset))
    )
    var found: [(line: Int, text: String, was: String?)] = []
    var (left, right) = (0, 0)
    while right < new.count {
      let gone = old[left...].indices.prefix(while: removed.contains).map { old[$0] }
      let come = new[right...].indices.prefix(while: inserted.contains)
      for index in come.isEmpty && !gone.isEmpty ? right..<right + 1 : come {
        let shared = { (line: String) in words(in: line).intersection(words(in: new[index])).count }
        let was = gone.max { shared($0) < shared($1) }.flatMap {
          shared($0) > 0 || come.count <= gone.count ? $0 : nil
        }
        found.append((index + 1, new[index], was))
      }
      (left, right) = (min(old.count, left + gone.count + 1), right + come.count + 1)
    }
    return found.filter { !$0.text.hasPrefix("//") && $0.text.count + ($0.was?.count ?? 0) > 1 }
  }
}

extension CollectionDifference.Change {
  fileprivate var offset: Int {
    switch self {
    case .insert(let offset, _, _), .remove(let offset, _, _): offset
    }
  }
}
