import Basics
import Declarations
import Foundation
import Projects

/// Hashes code together with the settings that it depends on, to compare two versions of the app.
final class VersionFingerprints {
  private unowned let code: AppCode
  private var known: [Access: UInt64] = [:]
  private var knownInfoKeys: [Entity: [String]] = [:]

  private var source: Fingerprints { code.storage.fingerprints }

  init(_ code: AppCode) {
    self.code = code
  }

  /// Of all that decides the place and the format of an access, and when it is made.
  func whole(_ access: Access) -> UInt64 {
    if let hash = known[access] { return hash }
    let isSite = code.storage.wrappers.isSite(access)
    // A call on the way to a site decides only when that runs, unless it hands on a stored value.
    let hash =
      isSite || code.movers.contains(access.holder) || code.storage.formatSites.contains(access)
      ? withSettings(source.basis(of: access, includesCallees: isSite), in: [access.caller])
      : conditions(access)
    known[access] = hash
    return hash
  }

  /// Of what an access says itself, without the wrappers beneath it.
  func own(_ access: Access) -> UInt64 {
    source.basis(of: access, includesCallees: false).hash
  }

  /// Of what a declaration itself says to the keychain.
  func ownAccesses(of entity: Entity) -> UInt64 { source.hash(ofAccessesIn: entity) }

  /// Of the flags and other values that it keeps in defaults and files.
  func plainUses(of entity: Entity) -> UInt64 {
    let uses = code.storage.plain.uses(in: entity).filter { use in
      use.isDirect || use.mention?.chain.links.last?.labels == nil
    }
    return source.hash(of: uses)
  }

  /// Of its statement and the conditions under which that runs.
  func conditions(_ access: Access) -> UInt64 {
    source.hash(ofConditionsAround: access, ignoring: keysOfSaves)
  }

  /// What the saves rest on. A change to one of these shows when the save is run.
  private lazy var keysOfSaves: Set<Entity> = code.storage.sites.filter {
    $0.effects.contains(.writesKeychain)
  }
  .reduce(into: []) { $0.formUnion(source.basis(of: $1, includesCallees: false).entities) }

  func whole(_ entities: [Entity]) -> UInt64 { withSettings(source.basis(of: entities), in: []) }

  /// Of all that saves and reads some secrets, and of all that a launch does to the keychain.
  func life(of secrets: [SavedSecret], savedBy writer: Call?) -> UInt64 {
    let probes =
      secrets.flatMap { $0.topReadings.map(\.probe) } + [writer?.probe].compactMap(\.self)
    let called = whole(probes.filter { !$0.isLifted }.map(\.entity))
    let launched = code.launchChanges.filter(code.storage.wrappers.isSite)
    return Self.hash(
      of: [launch, called] + (probes.flatMap(\.accesses) + launched).map(whole).distinct.sorted())
  }

  /// Of how a launch comes to change the keychain.
  private(set) lazy var launch: UInt64 = Self.hash(
    of: code.launchChanges.map(inLaunch)
      + code.backgroundEntries.map { StableHash.of($0.key.utf8) })

  /// The same without the constants and the types that those calls name.
  private(set) lazy var launchText: UInt64 = Self.hash(
    of: code.launchChanges.map { source.hash(of: $0.caller) })

  /// Two versions in which this is the same store the same.
  private(set) lazy var everything: UInt64 = {
    let moves = code.movers.flatMap(code.graph.accesses(in:))
    let sites = code.storage.sites + code.storage.formatSites + code.storage.sweeps
    let direct = code.allProbes.filter { !$0.isLifted }
    let called = whole(direct.filter { !code.costlyProbes.contains($0) }.map(\.entity))
    // Most changes to an app are somewhere beneath a costly one.
    let outer = direct.filter(code.costlyProbes.contains).map(\.entity).distinct
    let accesses =
      (sites + moves + code.launchChanges).map(whole) + outer.map(ownAccesses)
      + outer.map(plainUses)
    let foreign = code.sources.foreignKeychainFiles.map(\.hash) + code.unseen.hashes
    let groups = code.app.client.groups.map { StableHash.of($0.utf8) }
    let events =
      code.unsentEvents.handlers.map { $0.key + "\($0.risks)" }
      + code.unsentEvents.handlers.filter(\.removes).flatMap(\.titles)
      + code.unsentEvents.removals.map { $0.branches.joined() }
    let texts = code.storage.keyTexts.flatMap(\.texts) + events + conversions
    let keys = texts.map { StableHash.of($0.utf8) } + [UInt64(code.blankSaves.count)]
    return Self.hash(
      of: [launch, called, injection] + groups + (accesses + foreign + keys).sorted())
  }()

  /// What each caller does to a value before it saves it, or after it reads it.
  private var conversions: [String] {
    let conversions = Conversions(storage: code.storage)
    return code.uses(of: code.allProbes.filter { $0.isDirect || $0.isLifted }).flatMap { use in
      let isWrite = use.effects.overlaps(.changes) && use.mention?.chain.use != .read
      let form = isWrite ? conversions.before(use) : conversions.after(use)
      return form.steps.union(form.origins).map { use.holder.title + " " + $0 }
    }
  }

  /// Of the code that hands out such stores. A view that does counts only by being there.
  private var injection: UInt64 {
    let makers = code.injectedStores.flatMap(code.storage.resolver.constructions(of:)).map(\.entity)
      .distinct
    let parts = makers.map { maker in
      maker.isView ? StableHash.of(maker.path.utf8) : source.hash(of: maker)
    }
    return Self.hash(of: parts.sorted())
  }

  /// Of one call on a launch's way to the keychain. What a move reads matters as much as when it writes.
  func inLaunch(_ access: Access) -> UInt64 {
    conditions(access) &+ (code.movers.contains(access.holder) ? source.hash(of: access.holder) : 0)
  }

  private func withSettings(_ basis: Fingerprints.Basis, in callers: [Entity]) -> UInt64 {
    let app = code.app
    let entities = Array(basis.entities) + callers
    let files = entities.map(\.file).distinct(by: ObjectIdentifier.init)
    let named = entities.reduce(into: Set<String>()) { $0.formUnion(infoKeys(namedIn: $1)) }
    var settings = [app.client.app, app.client.groups.first ?? ""]
    for (key, value) in app.spec.info where named.contains(key) {
      // A release has a new version whatever else it changes.
      guard !["CFBundleVersion", "CFBundleShortVersionString"].contains(key) else { continue }
      settings.append(key + "=" + (value.bytes?.exposedText ?? "\(value)"))
    }
    if files.contains(where: { $0.words.contains("NSKeyedArchiver") }) {
      settings.append(code.sources.mainModule)
    }
    let imported = Set(files.flatMap(\.imports))
    let absent = code.sources.missing.filter { !imported.isDisjoint(with: $0.modules) }
    settings += absent.map { $0.name + "@" + ($0.revision ?? "") }
    return Self.hash(of: [basis.hash] + settings.sorted().map { StableHash.of($0.utf8) })
  }

  private func infoKeys(namedIn entity: Entity) -> [String] {
    knownInfoKeys.memoized(entity) {
      let asksName = entity.mentionedNames.contains("kCFBundleNameKey")
      let texts = entity.file.literals(in: entity.range) + (asksName ? ["CFBundleName"] : [])
      return texts.filter { code.app.spec.info[$0] != nil }
    }
  }

  private static func hash(of parts: [UInt64]) -> UInt64 {
    var hash = StableHash()
    for part in parts { hash.add(part) }
    return hash.value
  }
}
