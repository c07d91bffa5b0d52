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
  /// The flaws hold only while no signature in the app changes.
  private var interfaceHash: UInt64 = 0
  /// By a hash of the declaration's key and text.
  private var flaws: [UInt64: [Flaw]] = [:]
  /// By a file's key, the types and functions that the compiler cannot find from there.
  fileprivate var absentNames: [UInt64: Set<String>] = [:]

  mutating func forgetFlaws(unlessInterfaceIs hash: UInt64) {
    if interfaceHash != hash { (flaws, absentNames) = ([:], [:]) }
    interfaceHash = hash
  }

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

  init(_ memory: SliceMemory, catalog: Catalog) {
    self.memory = memory
    self.memory.flaws.forgetFlaws(unlessInterfaceIs: catalog.interfaceHash)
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
    memory.flaws.absentNames[file.key]?.contains(name) == true
  }

  func noteAbsent(_ name: String, in file: CatalogFile) {
    memory.flaws.absentNames[file.key, default: []].insert(name)
  }

  func noteReached(_ key: UInt64) { memory.growth.reached.append(key) }

  func noteLikely(_ key: UInt64) { memory.growth.likely.append(key) }

  private func version(of entity: Entity) -> UInt64 {
    if let known = versions[entity] { return known }
    var hash = StableHash()
    hash.add(entity.key)
    if entity.head.members == nil { hash.add(entity.file.staged?.bytes[entity.range] ?? []) }
    versions[entity] = hash.value
    return hash.value
  }
}
