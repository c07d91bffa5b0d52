import Basics
import DeviceModel
import Masking
import Probes
import Results
import Scenarios
import Wire

/// Writes the stories of the moves that planted values show.
struct PlantedStories {
  let new: ProvenVersion
  /// The newest baseline, if there is one.
  let old: ProvenVersion?
  /// The places whose secrets the baselines' own stories follow.
  let followed: Set<Slot>
  var namer: SecretNamer

  mutating func story(of found: Planter.Found) throws -> Story? {
    let sighting = found.sighting
    let moves = sighting.distinctMoves
    guard moves.contains(where: { !followed.contains($0.origin) }) else { return nil }
    // No user has an access group that keydrill made up, so an old move into one is nobody's loss.
    let isUnchanged = old?.code.fingerprints.everything == new.code.fingerprints.everything
    guard !isUnchanged || !moves.contains(where: \.to.hasMadeUpGroup) else { return nil }
    var script = found.script
    let secrets = try moves.map { move in
      var secret = declaration(of: move, in: sighting)
      script.reads[secret.name] = try new.reading(
        giving: move.sample, after: found.script, on: sighting.store)
      if script.reads[secret.name] != nil, move.from.isInKeychain, move.to.isInKeychain {
        secret.to = .auto
      }
      return secret
    }
    var story = Story(
      title: found.title, secrets: secrets, past: .planted(sighting),
      update: Story.Part(version: new.version, script: script))
    story.start = found.mover.map(new.start(of:)) ?? new.start
    if moves.contains(where: \.isMirrored) { story.warnings.formUnion([.cleanup, .secrecy]) }
    if sighting.sweepsKeychain { story.warnings.insert(.bystanders) }
    story.precedent = old.flatMap { precedent(of: script, after: found, in: $0) }
    return story
  }

  private mutating func declaration(of move: Move, in sighting: Sighting) -> Secret {
    var secret = Secret(
      name: namer.name(among: move.names), position: new.version.spec.position, from: move.from,
      to: move.to)
    // A copy in the clear that is left behind is never taken to be meant.
    secret.keepsSource = move.keepsSource && (move.from.isInKeychain || !move.to.isInKeychain)
    if case .keychain(let item) = move.to {
      secret.mayKeepClass = item.accessible != nil && !new.version.queries.asksByClass
    }
    if !sighting.takesAnyValue { secret.value = SecretBytes(utf8: move.sample) }
    return secret
  }

  private func precedent(of script: Script, after found: Planter.Found, in old: ProvenVersion)
    -> Story.Part?
  {
    func same(_ call: Call) -> Call? {
      old.version.code.probes.first { $0.key == call.probe.key }.map(call.moved)
    }
    var earlier = old.roles.launch
    if let mover = found.mover {
      guard let call = same(Call(mover)) else { return nil }
      earlier.launch.append(call)
    }
    earlier.reads = script.reads.compactMapValues { reading in
      same(reading.call).map { Reading(call: $0, answer: reading.answer, path: reading.path) }
    }
    return Story.Part(version: old.version, script: earlier)
  }
}

extension Sighting {
  /// The moves of secrets. The fields of an envelope that travel together are one.
  var distinctMoves: [Move] {
    let secret = moves.filter {
      $0.from.isInKeychain || $0.to.isInKeychain || $0.names.contains(where: \.namesASecret)
    }
    let named = secret.filter { $0.field?.namesASecret == true }
    return (named + secret).distinct { [$0.from, $0.to] }
  }
}

extension Move {
  /// What it is called, without names that are only planted values.
  var names: [String] {
    ([field].compactMap(\.self) + from.names + to.names)
      .map {
        $0.split(separator: Plant.samplePrefix, omittingEmptySubsequences: false)[0].description
      }.filter { !$0.isEmpty }
  }
}

extension Place {
  fileprivate var hasMadeUpGroup: Bool {
    guard case .keychain(let item) = self else { return false }
    return item.attributes[.accessGroup]?.bytes?.exposedText == Call.firstID
  }
}
