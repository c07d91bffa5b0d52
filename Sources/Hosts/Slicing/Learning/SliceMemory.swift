import Basics
import Declarations

/// Something that the compiler would not accept, and what is done about it.
struct Flaw: Codable, Hashable {
  enum Repair: Int, Codable {
    /// The statement is passed over or becomes a stop.
    case statement
    /// It becomes a stop that does not return, since a milder replacement failed too.
    case finalStop
    /// An argument of a call that is passed over is not evaluated.
    case operand
    /// A stop is added at the end of a block.
    case blockEnd
    /// A placeholder takes the place of a type in a signature.
    case absentType
    case inheritance
    case attribute
    case removeOverride
    case addOverride
    /// A private declaration that the scenario names is not opened to it.
    case staysPrivate
    /// The declaration goes, and whatever could mean it cannot compile.
    case withdrawal
  }

  var repair: Repair
  /// From the start of the declaration, so that it holds when the code above it changes.
  var offset: Int
  /// The compiler's words.
  var reason: String
  var help: String?
}

/// What compiling and running a slice has shown. With it the next run needs one compile, or none.
package struct SliceMemory {
  package var flaws: KnownFlaws
  package var growth: SliceGrowth

  package init(flaws: KnownFlaws?, growth: SliceGrowth?) {
    self.flaws = flaws ?? KnownFlaws()
    self.growth = growth ?? SliceGrowth()
  }
}

/// What one scenario's launches have shown that they need.
package struct SliceGrowth: Codable {
  /// The keys of declarations whose code launches have run into.
  var reached: [UInt64] = []
  /// Those of declarations that were compiled along with them, in case they are next.
  var likely: [UInt64] = []
}

/// What the compiler has refused of an app. That holds whichever launch is being sliced.
package struct KnownFlaws: Codable {
  /// Those of code that is long gone are forgotten, with all the others, at this many.
  private static let mostVersions: Int = 5_000

  /// By a hash of the declaration's key and text, and of the signatures that it depends on.
  private var flaws: [UInt64: [Flaw]] = [:]
  /// By a hash of a file and its imports, the types and functions that the compiler cannot find from there.
  fileprivate var absentNames: [UInt64: Set<String>] = [:]

  var isOvergrown: Bool { flaws.count > Self.mostVersions }

  func flaws(at version: UInt64) -> [Flaw] { flaws[version] ?? [] }

  /// Says whether it is new.
  mutating func add(_ flaw: Flaw, at version: UInt64) -> Bool {
    guard
      !flaws(at: version).contains(where: { $0.repair == flaw.repair && $0.offset == flaw.offset })
    else { return false }
    flaws[version, default: []].append(flaw)
    return true
  }
}

/// The flaws of each declaration as it is now written, at offsets into its file.
final class FlawBook {
  private(set) var memory: SliceMemory
  private var versions: [Entity: UInt64] = [:]

  private let catalog: Catalog
  /// The last parts of the `skip` names, if flaws are shared with other versions of the app.
  private let skipped: Set<Substring>?

  /// A flaw holds while no signature in the app changes. With `sharedDespite`, which are the `skip`
  /// names, it holds while none does that its own declaration names.
  init(_ memory: SliceMemory, catalog: Catalog, sharedDespite skips: [String]?) {
    self.memory = memory
    self.catalog = catalog
    skipped = skips.map { Set($0.compactMap { $0.split(separator: ".").last }) }
    if memory.flaws.isOvergrown { self.memory.flaws = KnownFlaws() }
    self.memory.growth.reached.removeAll { catalog.byKey[$0] == nil }
  }

  func flaws(of entity: Entity) -> [Flaw] {
    memory.flaws.flaws(at: version(of: entity)).map { flaw in
      var flaw = flaw
      flaw.offset += entity.range.lowerBound
      return flaw
    }
  }

  func flaw(_ repair: Flaw.Repair, of entity: Entity, at offset: Int? = nil) -> Flaw? {
    flaws(of: entity).first { $0.repair == repair && $0.offset == offset ?? $0.offset }
  }

  /// Says whether it is new.
  func add(_ flaw: Flaw, to entity: Entity) -> Bool {
    var flaw = flaw
    flaw.offset -= entity.range.lowerBound
    return memory.flaws.add(flaw, at: version(of: entity))
  }

  /// Whether it is known, with no need to compile new code that uses it, that a name does not exist.
  func isAbsent(_ name: String, in file: CatalogFile) -> Bool {
    memory.flaws.absentNames[key(ofAbsent: name, in: file)]?.contains(name) == true
  }

  func noteAbsent(_ name: String, in file: CatalogFile) {
    memory.flaws.absentNames[key(ofAbsent: name, in: file), default: []].insert(name)
  }

  func noteReached(_ key: UInt64) { memory.growth.reached.append(key) }

  func noteLikely(_ key: UInt64) { memory.growth.likely.append(key) }

  private func version(of entity: Entity) -> UInt64 {
    if let known = versions[entity] { return known }
    var hash = StableHash()
    hash.add(entity.key)
    if entity.head.members == nil { hash.add(entity.file.staged?.bytes[entity.range] ?? []) }
    hash.add(skipped.map { context(of: entity, skipped: $0) } ?? catalog.interfaceHash)
    versions[entity] = hash.value
    return hash.value
  }

  private func key(ofAbsent name: String, in file: CatalogFile) -> UInt64 {
    file.imports.reduce(file.key &+ signatures(named: name)) { $0 &+ StableHash.of($1.utf8) }
  }

  private func context(of entity: Entity, skipped: Set<Substring>) -> UInt64 {
    // Code inside a type that is skipped fails in ways of its own.
    let around = entity.path.split(separator: ".").filter(skipped.contains).map(String.init)
    let named = entity.mentionedNames.union(
      entity.detail.signature.flatMap(\.links).map(\.name) + around)
    let own = catalog.groups[entity.path, default: []].flatMap(\.members).reduce(0) { $0 &+ $1.key }
    return named.reduce(own) { sum, name in
      sum &+ signatures(named: name) &+ (skipped.contains(name[...]) ? StableHash.of(name.utf8) : 0)
    }
  }

  private func signatures(named name: String) -> UInt64 {
    (catalog.members[name, default: []] + catalog.globals[name, default: []]).reduce(0) {
      $0 &+ $1.key
    }
  }
}
