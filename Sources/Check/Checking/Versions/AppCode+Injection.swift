import Basics
import Declarations

extension AppCode {
  /// Whether any code that ships names this type, or an heir of it, in an expression.
  func makes(_ type: String) -> Bool {
    let catalog = storage.catalog
    let heirs = catalog.family(of: type).filter {
      $0 == type || catalog.ancestors(of: $0).contains(type)
    }
    let names = heirs.compactMap { $0.split(separator: ".").last }.map(String.init)
    return !storage.resolver.constructions(of: type).isEmpty
      || catalog.mentions(of: Set(names)).contains { entity, mention in
        mention.chain.use != .type && !entity.isPreview(in: catalog)
      }
  }

  /// The stores that stand behind one of the app's protocols, so that other code chooses whether they are used.
  var injectedStores: [String] {
    let owners = storage.sites.flatMap { [$0.holder] + $0.callees }.filter { !$0.file.isDependency }
      .compactMap(\.owner)
    return owners.distinct.sorted().filter { type in
      storage.catalog.ancestors(of: type).contains {
        storage.catalog.types[$0]?.first?.kind == .protocolType
      }
    }
  }
}
