import Basics

extension Workspace {
  /// The iOS extensions that an app depends on or embeds, each built as the app is.
  package func extensions(of app: XcodeTarget) throws(InputError) -> [XcodeTarget] {
    guard app.kind == .app else { return [] }
    let embedded = app.embeddedProducts
    let shipped = targets.filter { target in
      guard target.kind == .appExtension, target.buildsForIOS else { return false }
      return app.dependencyNames.contains(target.name) || target.isAmong(embedded, of: app)
    }
    return try shipped.map { target throws(InputError) in try target.built(as: app.configuration) }
  }
}

extension XcodeTarget {
  fileprivate var embeddedProducts: [ObjectGraph.Object] {
    let graph = project.graph
    return graph.children("buildPhases", of: object).filter { $0.isa == "PBXCopyFilesBuildPhase" }
      .flatMap { graph.children("files", of: $0) }.compactMap { graph[$0["fileRef"]] }
  }

  /// Another project names a product only by its file.
  fileprivate func isAmong(_ products: [ObjectGraph.Object], of app: XcodeTarget) -> Bool {
    guard let own = project.graph[object["productReference"]] else { return false }
    return products.contains { product in
      projectPath == app.projectPath ? product.id == own.id : product["path"] == own["path"]
    }
  }
}
