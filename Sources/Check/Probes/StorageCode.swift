import Basics
import Declarations
import SyntaxFacts

/// What one version of an app's source says about its secrets, with nothing run.
package final class StorageCode {
  /// How many types above the keychain code still stores and gives values as they are.
  private static let highestStore: Int = 3

  /// An app with no more source than this is quick to compile whole.
  private static let smallAppBytes: Int = 120_000

  package let graph: StorageGraph
  package let wrappers: Wrappers
  package let callers: Callers
  package let fingerprints: Fingerprints
  package let plain: PlainStorage
  /// Whether nothing in it starts an app, so that its callers are out of sight.
  package let isLibrary: Bool
  package let isLarge: Bool
  /// The places where code decides to save, read or delete a secret.
  package let sites: [Access]
  /// Those, and the uses of defaults or files by code that the other version has use the keychain.
  let probedSites: [Access]

  /// The calls of a site by code that encodes or decodes its value, and so decides the format.
  package private(set) lazy var formatSites: [Access] = {
    let holders = sites.filter { $0.effects.overlaps(.keychain) }.map(\.holder).distinct
    return holders.flatMap(graph.accesses(to:)).distinct.filter {
      !$0.caller.file.isDependency && !wrappers.isWrapper($0.holder) && !wrappers.isSite($0)
        && $0.isCoded
    }
  }()

  /// For each read, the texts that go into the name of its item.
  package private(set) lazy var keyTexts: [(read: Access, texts: Set<String>)] = sites.filter {
    $0.mention != nil && $0.effects.contains(.readsKeychain)
      && !$0.effects.contains(.writesKeychain)
  }
  .map { ($0, KeyTexts(in: $0.range, of: $0.caller, graph: graph).texts) }

  /// The app's own declarations that may take a value from one place to another, and are called.
  package private(set) lazy var movers: [Entity] = graph.entities.filter { entity in
    !entity.file.isDependency && mayMove(entity) && callers.isCalled(entity)
  }

  package var catalog: Catalog { graph.catalog }
  package var resolver: Resolver { graph.resolver }

  /// `counterparts` are the paths of what lies near the keychain in the version that it is compared with.
  package init(
    _ graph: StorageGraph, counterparts: Set<String>, isExtension: Bool = false,
    isSensitive: @escaping (String) -> Bool
  ) {
    self.graph = graph
    let own = graph.catalog.files.filter { !$0.file.isDependency }
    isLarge = own.reduce(0) { $0 + $1.file.source.text.utf8.count } > Self.smallAppBytes
    plain = PlainStorage(graph.resolver)
    let secrets = PlainSecrets(
      graph, plain: plain, counterparts: counterparts, isSensitive: isSensitive)
    graph.include(secrets.named + secrets.suspected)
    wrappers = Wrappers(graph)
    isLibrary = !isExtension && EntryTypes(graph.catalog).isEmpty
    callers = Callers(graph, isLibrary: isLibrary)
    fingerprints = Fingerprints(graph)
    probedSites = graph.entities.flatMap(graph.accesses(in:)).filter(wrappers.isSite)
    sites = probedSites.filter { site in
      site.effects.overlaps(.keychain)
        || secrets.named.contains {
          $0.entity == site.caller && $0.mention?.chain.offset == site.mention?.chain.offset
        }
    }
  }

  /// Whether a declaration hands a value that it has read to a call that writes the keychain.
  package func mayMove(_ entity: Entity) -> Bool {
    // A closure that a property is given lies in another declaration, and has its own locals.
    let accesses = graph.accesses(in: entity).filter { $0.caller == entity }.filter { access in
      access.callees.isEmpty
        || access.callees.contains { graph.height(of: $0) <= Self.highestStore }
    }
    let given = accesses.filter { $0.effects.contains(.writesKeychain) }.flatMap(storedValues)
    guard !given.isEmpty else { return false }
    var reads =
      accesses.filter { $0.effects.overlaps(.reads) && !$0.isAssignment }.compactMap(\.mention)
      + plain.uses(in: entity).filter { $0.effects.contains(.readsPlain) }.compactMap(\.mention)
    reads.removeAll { isFlag($0, in: entity) || isSentAway($0, in: entity) }
    let read = entity.locals(derivedFrom: Set(reads.flatMap { entity.locals(setBy: $0.statement) }))
    {
      !entity.asksServer(in: $0)
    }
    return given.contains { range in
      reads.contains { range.contains($0.chain.offset) }
        || entity.mentions(in: range).contains { $0.chain.declaredAt.map(read.contains) == true }
    }
  }

  /// Whether it removes an item or changes defaults or a file, as a move does when it is done.
  package func removesSomething(in entity: Entity) -> Bool {
    plain.uses(in: entity).contains { $0.effects.contains(.changesPlain) && $0.isDirect }
      || graph.accesses(in: entity).contains {
        $0.effects.contains(.deletesFromKeychain) && $0.mention?.chain.use == .performed
          && $0.callees.allSatisfy { graph.height(of: $0) <= 1 }
      }
  }

  /// Whether it is only an argument of a call whose closure is given some other value.
  private func isSentAway(_ read: Mention, in entity: Entity) -> Bool {
    let statement = read.statement
    return statement.references.first?.offset != read.chain.offset && !entity.waits(in: statement)
      && entity.asksServer(in: statement)
  }

  private func isFlag(_ read: Mention, in entity: Entity) -> Bool {
    let step = resolver.resolve(read.chain, in: entity).last
    return step?.result == .foreign("Bool") || ["bool", "fileExists"].contains(step?.link.name)
  }

  /// The expressions whose values a write may put into the keychain.
  func storedValues(of write: Access) -> [Range<Int>] {
    let assigned = write.isAssignment ? [write.mention?.chain.assignedValue].compactMap(\.self) : []
    let arguments = (write.span?.arguments ?? []).enumerated().filter { index, range in
      guard !write.caller.file.hasText("{", at: range.lowerBound) else { return false }
      let own = write.callees.filter { !$0.file.isDependency && $0.kind != .property }
      return write.takesArgumentsUnseen
        || own.contains { callee in
          let parameters =
            write.link?.labels.map(callee.parameters(forLabels:)) ?? callee.detail.parameters
          return parameters.dropFirst(index).first?.map { wrappers.stores($0, of: callee) } == true
        }
    }
    return assigned + arguments.map(\.element)
  }
}

extension StorageGraph {
  /// The paths of the project's declarations that use the keychain or a wrapper of it.
  package var nearestPaths: Set<String> {
    Set(entities.filter { height(of: $0) <= 2 && !$0.file.isDependency }.map(\.path))
  }
}
