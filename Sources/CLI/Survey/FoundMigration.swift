import Audit
import Discovery
import Drill
import Results
import Scenarios
import Wire

/// Moves of secrets that one launch was seen to make from one state: what one scenario says.
package struct FoundMigration: Sendable {
  package struct NamedMove: Sendable {
    package let name: String
    package let move: Move
  }

  /// The function that the launch calls.
  package let title: String
  /// The launch, as a scenario would give it.
  package let launch: [String]
  package let sighting: Sighting
  package let secrets: [NamedMove]
  let build: EntryBuild
  /// The launch's number in `build`.
  let entry: Int
  var start: Start = .background
  /// Whether the app finds an item whatever its protection class, as far as can be seen.
  var findsAnyClass: Bool = false

  /// Nil if none of the moves is a secret's. `isNew` says which have not been taken already.
  init?(
    _ sighting: Sighting, title: String, launch: [String], build: EntryBuild, entry: Int,
    isNew: (Move) -> Bool
  ) {
    let moves = sighting.moves.filter {
      $0.from.isInKeychain || $0.to.isInKeychain || $0.soundsSecret
    }
    // The fields of an envelope that travel together are one move.
    var chosen: [Move] = []
    for move in moves.filter(\.fieldSoundsSecret) + moves where !chosen.contains(where: move.isSame)
    {
      chosen.append(move)
    }
    guard chosen.contains(where: isNew) else { return nil }
    var taken: Set<String> = []
    secrets = chosen.map { move in
      let base = Self.identifier(
        move.names.first { $0.namesASecret } ?? move.names.first ?? "secret")
      let name = (1...).lazy.map { $0 == 1 ? base : "\(base)_\($0)" }.first { !taken.contains($0) }
      taken.insert(name ?? base)
      return NamedMove(name: name ?? base, move: move)
    }
    self.title = title
    self.launch = launch
    self.sighting = sighting
    self.build = build
    self.entry = entry
  }

  /// The checks that can fail here although the code does what its author meant.
  package var warnings: [Check] {
    let moves = secrets.map(\.move)
    let isMirrored = moves.contains(where: \.isMirrored)
    var checks: [Check] = [.order]
    if isMirrored { checks.append(.cleanup) }
    if isMirrored || !moves.contains(where: \.soundsSecret) { checks.append(.secrecy) }
    if sighting.sweepsKeychain { checks.append(.bystanders) }
    return checks
  }

  /// The last part of a name such as `com.example.token`, in letters, digits and `_`.
  package static func identifier(_ name: String) -> String {
    let endings: [Substring] = ["json", "plist", "txt", "dat", "data", "bin", "key"]
    let last =
      name.split(separator: ".").last { $0.count > 2 && !endings.contains($0) } ?? name[...]
    let words = last.split { !$0.isASCII || !($0.isLetter || $0.isNumber) }
    let joined = words.joined(separator: "_").prefix(60)
    return joined.first?.isLetter == true ? String(joined) : "secret" + joined
  }
}

extension Move {
  /// What it is called, without names that are only planted values.
  fileprivate var names: [String] {
    ([field].compactMap(\.self) + from.names + to.names).filter { !$0.contains(Plant.samplePrefix) }
  }

  fileprivate var soundsSecret: Bool { names.contains(where: \.namesASecret) }
  fileprivate var fieldSoundsSecret: Bool { field?.namesASecret == true }
}
