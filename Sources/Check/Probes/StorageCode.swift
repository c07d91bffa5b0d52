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
  /// Whether a name or a key marks a value in defaults or a file as a secret.
  package let isSensitive: (String) -> Bool
  /// Whether nothing in it starts an app, so that its callers are out of sight.
  package let isLibrary: Bool

  /// The titles of the declarations that make a store with other texts in some other version.
  let changedMakers: Set<String>
  /// The places where code decides to save, read or delete a secret.
  package let sites: [Access]
  /// Those, and the uses of defaults or files by code that the other version has use the keychain.
  let probedSites: [Access]
  /// The uses of defaults or files among those.
  package let movedSites: [Access]
  /// The removals from defaults or files that do not name what they remove.
  package let sweeps: [Access]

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

  package var isLarge: Bool { catalog.isLarge }
  package var catalog: Catalog { graph.catalog }
  package var resolver: Resolver { graph.resolver }

  /// `counterparts` are the paths of what lies near the keychain in the version that it is compared with.
  package init(
    _ graph: StorageGraph, counterparts: Set<String>, changedMakers: Set<String> = [],
    isExtension: Bool = false,
    namesSecret: @escaping (String) -> Bool
  ) {
    self.graph = graph
    self.changedMakers = changedMakers

    plain = PlainStorage(graph.resolver)
    // The vocabulary knows the tokens that are no secrets, such as a push token.
    let keys = CredentialKeys(graph, plain: plain, namesSecret: namesSecret).keys.filter {
      $0.count > 2 && !$0.lowercased().contains("token")
    }
    isSensitive = { keys.contains($0) || namesSecret($0) }
    let secrets = PlainSecrets(
      graph, plain: plain, counterparts: counterparts, keys: keys, isSensitive: isSensitive)
    graph.include(secrets.named + secrets.suspected + secrets.sweeps)
    wrappers = Wrappers(graph)
    isLibrary = !isExtension && EntryTypes(graph.catalog).isEmpty
    callers = Callers(graph, isLibrary: isLibrary)
    fingerprints = Fingerprints(graph)
    probedSites = graph.entities.flatMap(graph.accesses(in:)).filter(wrappers.isSite)
    sites = probedSites.filter { site in
      site.effects.overlaps(.keychain)
        || secrets.named.contains { $0.isSame(as: site) }
    }
    movedSites = probedSites.filter {
      !$0.effects.overlaps(.keychain) && counterparts.contains($0.holder.path)
    }
    sweeps = probedSites.filter { site in secrets.sweeps.contains { $0.isSame(as: site) } }
  }
}

extension StorageGraph {
  /// The paths of the project's declarations that use the keychain or a wrapper of it.
  package var nearestPaths: Set<String> {
    Set(entities.filter { height(of: $0) <= 2 && !$0.file.isDependency }.map(\.path))
  }
}
