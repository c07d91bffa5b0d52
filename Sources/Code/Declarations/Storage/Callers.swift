import SyntaxFacts

/// Tells the code that an app can run from the code that nothing calls.
package final class Callers {
  private let graph: StorageGraph
  /// Whether other people's code calls this, as it does a library's.
  private let isLibrary: Bool
  private var known: [Entity: Bool] = [:]

  private var catalog: Catalog { graph.catalog }

  package init(_ graph: StorageGraph, isLibrary: Bool) {
    self.graph = graph
    self.isLibrary = isLibrary
  }

  /// False only if nothing can be seen to call it, and nothing out of sight could.
  package func isCalled(_ entity: Entity) -> Bool {
    if let known = known[entity] { return known }
    // Code that only calls itself is not called.
    known[entity] = false
    let result = mayBeCalledUnseen(entity) || users(of: entity).contains(where: mayRun)
    known[entity] = result
    return result
  }

  private func mayRun(_ user: Entity) -> Bool {
    !user.isPreview(in: catalog) && (!graph.contains(user) || isCalled(user))
  }

  private func users(of entity: Entity) -> [Entity] {
    let names = Set(entity.head.names.flatMap { [$0, "$" + $0, "_" + $0] })
    let mentions = catalog.mentions(of: names) { !entity.has(.isPrivate) || $0 === entity.file }
    let users = mentions.filter { user, mention in
      graph.resolver.resolve(mention.chain, in: user).contains { step in
        step.targets.contains(entity)
          || (step.targets.isEmpty && step.link.labels == nil)
            && names.contains(step.link.name)
      }
    }
    return (graph.accesses(to: entity).map(\.holder) + users.map(\.entity)).filter { $0 != entity }
  }

  private func mayBeCalledUnseen(_ entity: Entity) -> Bool {
    guard entity.kind == .function || entity.kind == .property else { return true }
    if entity.has(.isOverride) || entity.runsOnConstruction { return true }
    let exposing = ["objc", "IBAction", "_cdecl"]
    if exposing.contains(where: entity.hasAttribute) { return true }
    guard !entity.has(.isPrivate) else { return false }
    if isLibrary || KnownNames.implicitMembers.contains(entity.name) { return true }
    guard let owner = entity.owner else { return false }
    if catalog.groups[owner]?.contains(where: { $0.hasAttribute("objcMembers") }) == true {
      return true
    }
    if entity.has(.isStatic), entity.name != "main" { return false }
    let inert = ["ObservableObject", "NSObject", "Sendable", "Codable", "Hashable", "Equatable"]
    let isOfApp = catalog.ancestors(of: owner).contains("UIApplicationDelegate")
    if isOfApp {
      return entity.name.hasPrefix("application") || catalog.ancestors(of: owner).count > 2
    }
    return catalog.ancestors(of: owner).contains { !catalog.declares($0) && !inert.contains($0) }
  }
}
