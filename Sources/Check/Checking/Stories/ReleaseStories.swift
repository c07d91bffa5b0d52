import Basics
import Declarations
import DeviceModel
import Probes
import Results
import Scenarios
import Wire

/// Writes the stories in which the baseline saves and the new code reads.
struct ReleaseStories {
  /// The search grows with the square of a launch's calls, so no story drills more secrets than this.
  private static let mostDrilled: Int = 3
  private static let lockFaults: Set<FaultKind> = [
    .lock, .beforeFirstUnlock, .lockedNotFound, .unlock,
  ]

  private let comparison: Comparison
  private var old: Version { comparison.old.version }
  private var new: Version { comparison.new.version }
  private var oldRoles: Roles { comparison.old.roles }
  private var newRoles: Roles { comparison.new.roles }

  init(_ comparison: Comparison) {
    self.comparison = comparison
  }

  func stories() throws -> [Story] {
    let changed = oldRoles.saves.filter { !comparison.isUnchanged($0) }
    // Secrets that stay where they are mostly share their code, and its defects.
    let samples = changed.filter(stays).distinct(by: ownCode)
    let drilled = changed.filter { !stays($0) } + samples
    let each = try oldRoles.saves.flatMap { save in
      let isChanged = changed.contains { $0.slots == save.slots } || !comparison.erasesAlike(save)
      var stories = try stories(of: save, isChanged: isChanged)
      for index in stories.indices where !drilled.contains(where: { $0.slots == save.slots }) {
        stories[index].faults = []
      }
      return stories
    }
    guard !comparison.isUnchanged else { return each }
    return try each + [together(), newTrap()].compactMap(\.self) + backgroundStories()
      + comparison.removals.compactMap(story(of:))
  }

  /// The declarations that the update has changed among those which save and read these secrets.
  private func ownCode(of save: Save) -> Set<Entity> {
    let successors = save.secrets.compactMap { comparison.pairings[$0.name]?.successor }
    let calls =
      successors.flatMap { $0.topReadings.map(\.call) }
      + successors.compactMap { newRoles.save(of: $0)?.writer }
    let beneath = new.code.graph.descendants(of: calls.map(\.probe.entity))
    let earlier = Set(old.code.graph.entities.map(old.code.storage.fingerprints.hash(of:)))
    return beneath.filter { !earlier.contains(new.code.storage.fingerprints.hash(of: $0)) }
  }

  private func stays(_ save: Save) -> Bool {
    save.secrets.allSatisfy { secret in
      let successor = comparison.pairings[secret.name]?.successor
      let isPlain = successor?.topReadings.allSatisfy {
        !$0.probe.effects.overlaps(.changesKeychain)
      }
      return successor?.slots == secret.slots && isPlain == true
    } && old.code.fingerprints.launchText == new.code.fingerprints.launchText
  }

  private func stories(of save: Save, isChanged: Bool) throws -> [Story] {
    let followed = save.secrets.compactMap { comparison.pairings[$0.name] }.filter {
      $0.reading != nil
    }
    guard let main = followed.first(where: \.isLost) ?? followed.first else { return [] }
    let writers = comparison.writers(with: save)
    let title = save.writer.map { "what \($0.probe.title) saved" } ?? "what the launch made"
    var all = story(title, saves: writers, following: followed)
    // What every user loses needs no fault to show it, and would only show again under each.
    let isPlain = !isChanged || main.isLost
    // A fault strikes the fields of one item alike, and so one of them stands for the rest.
    let isOneItem = stays(save) && followed.allSatisfy { $0.secret.slots == main.secret.slots }
    if isPlain || isOneItem || followed.count > Self.mostDrilled { all.faults = [] }
    guard !isPlain else { return [all] }
    var single = story(
      followed.count == 1 ? title : "'\(main.secret.name)' saved anew", saves: writers,
      following: [main])
    addActions(on: main, to: &single)
    let second = try secondAccount(of: main, savedBy: save)
    // Too many to drill together are drilled one item at a time.
    let items = ([main] + followed).distinct(by: \.secret.slots).dropFirst()
    let rest = (followed.count > Self.mostDrilled && !stays(save) ? items : []).map {
      story("'\($0.secret.name)' as saved", saves: writers, following: [$0])
    }
    return (followed.count == 1 ? [] : [all]) + [single] + rest + [second].compactMap(\.self)
  }

  func story(_ title: String, saves: [Call], following pairings: [Pairing]) -> Story {
    let names = Set(pairings.map(\.secret.name))
    var past = Script(launch: oldRoles.launch.launch, saves: saves.map { $0.keeping(names) })
    var (update, precedent) = (newRoles.launch, oldRoles.launch)
    for pairing in pairings {
      let name = pairing.secret.name
      past.reads[name] = pairing.secret.topReadings.first
      update.reads[name] = pairing.reading
      precedent.reads[name] =
        pairing.secret.readings.first { $0.key == pairing.reading?.key } ?? past.reads[name]
    }
    var story = Story(
      title: "\(title) in \(old.code.id)", secrets: pairings.map { declaration(of: $0.secret) },
      past: .release(Story.Part(version: old, script: past)),
      update: Story.Part(version: new, script: update),
      precedent: Story.Part(version: old, script: precedent))
    story.start = comparison.new.start
    story.showsLoss = pairings.contains(where: \.isLost)
    return story
  }

  private func declaration(of saved: SavedSecret) -> Secret {
    var secret = Secret(name: saved.name, position: new.spec.position, from: .auto, to: .auto)
    secret.isGenerated = saved.isGenerated
    secret.keepsSource = saved.slots.allSatisfy(\.isInKeychain)
    let store = oldRoles.save(of: saved)?.store
    let sizes = saved.slots.compactMap { store?[$0]?.value?.bytes?.exposed.count }
    // A flag or a number is too short to be found by its value.
    if sizes.allSatisfy({ $0 < Secret.shortestValue }), !sizes.isEmpty { secret.from = saved.place }
    return secret
  }

  /// The user saves another value, or signs out.
  func addActions(on pairing: Pairing, to story: inout Story) {
    let (name, own) = (pairing.secret.name, pairing.secret)
    func write(of secret: SavedSecret, in roles: Roles) -> Call? {
      guard !secret.isGenerated, !secret.isListed, let writer = roles.save(of: secret)?.writer
      else { return nil }
      return writer.replacing(.secret(secret.name), with: .new).keeping([])
    }
    guard !own.isGenerated else { return }
    let anew = pairing.successor.flatMap { write(of: $0, in: newRoles) }
    if let anew, !isRetired(anew.probe) { story.update.script.writes[name] = anew }
    story.precedent?.script.writes[name] = write(of: own, in: oldRoles)
    // An eraser that the update has broken is known only by its declaration.
    let same = own.erasers.lazy.compactMap { eraser in
      new.code.probes.first {
        $0.key == eraser.probe.key && new.finished.contains($0) && new.obstacles[$0] == nil
          && $0.inputs.count == eraser.probe.inputs.count
      }
    }.first
    let found = pairing.successor?.erasers ?? []
    let isBeneath =
      same.map { probe in found.contains { new.code.leads(from: $0.probe, to: probe) } } ?? true
    story.update.script.erases[name] = isBeneath ? found.first : same.map { Call($0) }
    story.precedent?.script.erases[name] = own.erasers.first
  }

  /// Whether the app has ceased to call it, so that it saves nothing for any user.
  private func isRetired(_ writer: Probe) -> Bool {
    let twin = old.code.probes.first { $0.key == writer.key }
    return twin.map { old.code.storage.callers.isCalled($0.entity) } == true
      && !new.code.storage.callers.isCalled(writer.entity)
  }

  /// A user with two accounts, of which the one that was added first is not the active one.
  private func secondAccount(of pairing: Pairing, savedBy save: Save) throws -> Story? {
    let (secret, name) = (pairing.secret, pairing.secret.name + "_2")
    guard !pairing.isLost, !secret.isGenerated, let writer = save.writer?.keeping([secret.name]),
      writer != writer.forSecondID
    else { return nil }
    let saves = [writer.forSecondID.replacing(.secret(secret.name), with: .secret(name)), writer]
    let value = Write.value(of: name)
    let own = try comparison.old.survivors(
      among: secret.readings.map { (name, $0.forSecondID) }, of: saves,
      values: [secret.name: secret.value, name: value])
    let readings =
      new.code.topmost(pairing.successor?.readings ?? [], by: \.probe)
      + (pairing.successor?.readings ?? [])
    guard let before = own.first?.reading,
      let after = readings.first(where: { reading in own.contains { $0.reading.key == reading.key }
      })
        ?? readings.first(where: { $0 != $0.forSecondID })
    else { return nil }
    var other = SavedSecret(
      name: name, input: secret.input, value: value, slots: secret.slots, place: secret.place,
      readings: own.map(\.reading))
    other.topReadings = [before]
    let second = Pairing(secret: other, fate: .read(after.forSecondID, isGiven: true))
    var story = story(
      "two accounts that \(writer.probe.title) saved", saves: saves, following: [pairing, second])
    story.faults = [.crash, .error]
    return story
  }

  /// The secrets that the new code keeps, of those that the baseline can hold all at once.
  private func coexisting() throws -> (saves: [Call], pairings: [Pairing]) {
    let kept = oldRoles.secrets.compactMap { comparison.pairings[$0.name] }
      .filter { $0.reading != nil && !$0.isLost && !$0.secret.isGenerated }
    let saves = kept.compactMap { oldRoles.save(of: $0.secret)?.writer }.distinct
    let values = Dictionary(oldRoles.secrets.map { ($0.name, Write.value(of: $0.name)) }) {
      first, _ in first
    }
    let readings = kept.compactMap { pairing in
      pairing.secret.topReadings.first.map { (pairing.secret.name, $0) }
    }
    let names = try comparison.old.survivors(among: readings, of: saves, values: values).map(\.name)
    return (saves, kept.filter { names.contains($0.secret.name) })
  }

  private func together() throws -> Story? {
    let (saves, pairings) = try coexisting()
    guard saves.count > 1, pairings.count > 1 else { return nil }
    var story = story("all that was saved", saves: saves, following: pairings)
    let moves = pairings.contains { $0.successor?.slots != $0.secret.slots }
    story.faults = pairings.count > Self.mostDrilled || !moves ? [] : [.crash, .error]
    return story
  }

  private func story(of removal: Removal) -> Story? {
    guard let pairing = comparison.pairings[removal.secret.name], pairing.reading != nil,
      let save = oldRoles.save(of: removal.secret)
    else { return nil }
    var story = story(
      "\(removal.entry.title) after '\(removal.secret.name)' was saved",
      saves: comparison.writers(with: save), following: [pairing])
    (story.update.script.launch, story.faults) = (removal.script.launch, [])
    return story
  }

  /// A step of the launch that traps in storage code, where the baseline's did not.
  private func newTrap() throws -> Story? {
    let dropped = new.code.steps.filter { step in
      !newRoles.launch.launches(step) && new.obstacles[step] != nil
        && (!step.isScreen || oldRoles.launch.launch.contains { $0.probe.key == step.key })
    }
    guard let step = dropped.first, let save = oldRoles.saves.first,
      !old.code.steps.contains(where: { $0.key == step.key && old.obstacles[$0] != nil })
    else { return nil }
    let steps = new.code.steps.filter { probe in
      probe == step || newRoles.launch.launches(probe)
    }
    let script = Script(launch: steps.map { Call($0) })
    let launch = try new.explore { try new.observe(script, on: save.store) }
    guard launch.stop == nil, let site = launch.failure?.site, let line = new.lines(at: site).first,
      new.code.storageBasis.contains(where: { !$0.isNominal && $0.contains(line) })
    else { return nil }
    let pairings = save.secrets.prefix(1).map {
      Pairing(secret: $0, fate: .gone(staysBehind: true))
    }
    var story = story(
      "the launch after a save", saves: comparison.writers(with: save), following: pairings)
    (story.update.script, story.faults) = (script, [])
    return story
  }

  /// iOS wakes the app with no user there, and so perhaps while the device is locked.
  private func backgroundStories() throws -> [Story] {
    guard !new.code.backgroundEntries.isEmpty else { return [] }
    let (saves, pairings) = try coexisting()
    guard !pairings.isEmpty else { return [] }
    return try new.code.backgroundEntries.compactMap { entry in
      guard let launch = try comparison.new.backgroundLaunch(through: entry) else { return nil }
      let beneath = new.code.graph.descendants(of: [entry.entity])
      let used = pairings.filter {
        $0.successor?.readings.contains { beneath.contains($0.probe.entity) } == true
      }
      let followed = Array((used + pairings).distinct(by: \.secret.name).prefix(Self.mostDrilled))
      var story = story("\(entry.entity.title) after a save", saves: saves, following: followed)
      let earlier = try old.code.backgroundEntries.first { $0.key == entry.key }.flatMap(
        comparison.old.backgroundLaunch)
      story.update.script.launch = launch
      story.precedent?.script.launch =
        earlier ?? oldRoles.launch.launch.filter { !$0.probe.isScreen }
      (story.start, story.faults) = (.background, Self.lockFaults)
      for (index, pairing) in followed.enumerated() where earlier != nil {
        story.secrets[index].isReadInBackground = used.contains {
          $0.secret.name == pairing.secret.name
        }
        guard story.secrets[index].isReadInBackground, index == 0, followed.count == 1 else {
          continue
        }
        addActions(on: pairing, to: &story)
      }
      return story
    }
  }
}

extension Call {
  /// With some other text in the place of each secret but these.
  func keeping(_ names: Set<String>) -> Call {
    let dropped = inputs.compactMap(\.secretName).filter { !names.contains($0) }
    return dropped.reduce(self) { $0.replacing(.secret($1), with: .fixed("other-" + $1)) }
  }
}
