import Basics
import Declarations
import Drill
import Results

/// Finds the cause of a loss that needs no fault, where only the source shows it.
struct Explainer {
  let changes: ChangedLines

  var new: AppCode { changes.new }

  func explanation(of finding: Finding) -> Explanation? {
    guard finding.faults.isEmpty, finding.setup.isEmpty else { return nil }
    switch finding.kind {
    case .notMoved:
      return misspeltPlace(finding) ?? partialMove(finding) ?? moveThatDoesNotRun(finding)
    case .removedWithoutCopy: return undecodedField(finding) ?? alteredCopy(finding)
    case .cannotUnarchive: return renamedClass
    case .traps: return ungeneratedInfoKey(finding)
    default: return nil
    }
  }

  /// An archive names each class with its module.
  private var renamedClass: Explanation? {
    func archivable(in code: AppCode) -> [String] {
      let catalog = code.storage.catalog
      let types = catalog.files.filter { !$0.file.isDependency }.flatMap(\.entities)
      return types.filter { type in
        let adopted = Set(catalog.ancestors(of: type.path))
        return type.isNominal && !adopted.isDisjoint(with: ["NSCoding", "NSSecureCoding"])
      }.map { $0.file.module + "." + $0.path }
    }
    let (before, after) = (archivable(in: changes.old), archivable(in: new))
    let near = Set(changes.old.storageBasis.flatMap { [$0.path, $0.owner] })
    let gone = before.filter { !after.contains($0) }
    let stored = gone.first { near.contains(String($0.drop { $0 != "." }.dropFirst())) }
    return (stored ?? gone.first).map {
      Explanation(
        clause: "the release archives the class \($0), and no class has that name now",
        help: "before decoding, call NSKeyedUnarchiver.setClass(_:forClassName:) with \"\($0)\"")
    }
  }

  /// A type that is written to read the old value gives nil for a field under the wrong key.
  private func undecodedField(_ finding: Finding) -> Explanation? {
    let catalog = new.storage.catalog
    let fields = changes.lines.filter { line in
      guard let entity = line.entity, entity.name == finding.secret?.text else { return false }
      let isCoded = entity.isInstanceStorage && entity.owner.map(catalog.isCodable) == true
      return isCoded || (entity.kind == .enumCase && entity.ownerName == "CodingKeys")
    }
    guard let line = fields.first(where: { $0.entity?.kind == .enumCase }) ?? fields.first else {
      return nil
    }
    return Explanation(
      clause: "its old copy is removed, and nothing was decoded for it under this key",
      help: "give this field the coding key that the release stored it under", line: line)
  }

  private func alteredCopy(_ finding: Finding) -> Explanation? {
    guard let removal = finding.calls.firstIndex(where: { $0.note != nil }),
      let name = finding.calls[removal].place.text.placeName,
      let copy = finding.calls[..<removal].last(where: {
        $0.isWrite && $0.place.text.placeName == name
      })
    else { return nil }
    return Explanation(
      clause: "what is written to \(copy.place) before that is another value",
      help:
        "store the value itself and read it back: the code that reads it cannot undo a digest or a cut"
    )
  }

  private func ungeneratedInfoKey(_ finding: Finding) -> Explanation? {
    let settings = changes.lines.filter { $0.entity == nil }
    return settings.lazy.compactMap { line -> Explanation? in
      guard let key = line.text.firstMatch(of: /INFOPLIST_KEY_(\w+)/).map({ String($0.1) }),
        new.app.spec.info[key] == nil,
        changes.lines.contains(where: { $0.text.contains("\"\(key)\"") })
      else { return nil }
      return Explanation(
        clause: "Info.plist has no '\(key)', since Xcode generates only the keys on its own list",
        help: "put '\(key)' in an Info.plist file, and name that in INFOPLIST_FILE", line: line)
    }.first
  }
}

extension CallRecord {
  var isWrite: Bool { status == 0 && ["add", "update"].contains(op) }
}

extension String {
  /// Of a place's label: its account, key or file name.
  var placeName: String? {
    split(separator: " in ").first?.split { $0 == "/" || $0 == ":" }.last.map(String.init)
  }
}
