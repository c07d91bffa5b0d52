import Basics
import Declarations
import SyntaxFacts

/// What one version of an app's source says about its secrets, with nothing run.
package final class StorageCode {
  package let graph: StorageGraph
  package let wrappers: Wrappers
  package let callers: Callers
  package let fingerprints: Fingerprints
  package let plain: PlainStorage
  /// Whether nothing in it starts an app, so that its callers are out of sight.
  package let isLibrary: Bool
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

  package var catalog: Catalog { graph.catalog }
  package var resolver: Resolver { graph.resolver }

  /// `counterparts` are the paths of what lies near the keychain in the version that it is compared with.
  package init(
    _ graph: StorageGraph, counterparts: Set<String>, isExtension: Bool = false,
    isSensitive: @escaping (String) -> Bool
  ) {
    self.graph = graph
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

  /// The roots and what they seem to call, nearest first, up to `limit` declarations. What `isEnd`
  /// takes is left out, with all that only it leads to.
  func reach(from roots: [Entity], limit: Int, endingAt isEnd: (Entity) -> Bool = { _ in false })
    -> [Entity]
  {
    var (found, seen) = (roots, Set(roots))
    var index = 0
    while index < found.count, found.count < limit {
      let entity = found[index]
      if !entity.file.isLoaded { CatalogFile.load(found[index...].map(\.file)) }
      let steps = entity.mentions.flatMap { resolver.resolve($0.chain, in: entity) }
      found += steps.filter { $0.receiver != .unknown }.flatMap(resolver.callees)
        .filter { !$0.isType && $0.kind != .enumCase && seen.insert($0).inserted && !isEnd($0) }
      index += 1
    }
    return Array(found.prefix(limit))
  }

  /// Whether a declaration hands a value that it has read to a call that writes the keychain.
  package func mayMove(_ entity: Entity) -> Bool {
    let accesses = graph.accesses(in: entity)
    let writes = accesses.filter { $0.effects.contains(.writesKeychain) }
    guard !writes.isEmpty else { return false }
    let reads =
      accesses.filter { $0.effects.overlaps(.reads) && !$0.isAssignment }.compactMap(\.mention)
      + plain.uses(in: entity).filter { $0.effects.contains(.readsPlain) }.compactMap(\.mention)
    let read = entity.locals(derivedFrom: Set(reads.flatMap { entity.locals(setBy: $0.statement) }))
    {
      // What a server answers to a stored value is another value.
      !entity.waits(in: $0)
    }
    return writes.contains { write in
      let given =
        (write.span?.arguments ?? []) + [write.mention?.chain.assignedValue].compactMap(\.self)
      return given.contains { range in
        reads.contains { range.contains($0.chain.offset) }
          || entity.mentions(in: range).contains { $0.chain.declaredAt.map(read.contains) == true }
      }
    }
  }
}

extension StorageGraph {
  /// The paths of the project's declarations that use the keychain or a wrapper of it.
  package var nearestPaths: Set<String> {
    Set(entities.filter { height(of: $0) <= 2 && !$0.file.isDependency }.map(\.path))
  }
}
