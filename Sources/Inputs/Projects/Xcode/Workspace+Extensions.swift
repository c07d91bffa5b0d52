import Basics

extension Workspace {
  /// The iOS extensions that an app depends on or embeds, each built as the app is.
  package func extensions(of app: XcodeTarget) throws(InputError) -> [XcodeTarget] {
    guard app.kind == .app else { return [] }
    let inner = embedded(in: app)
    // An older watch app has its code in an extension of its own.
    let shipped = (inner + inner.filter(\.hasOwnKeychain).flatMap(embedded)).filter {
      $0.hasOwnKeychain || ($0.kind == .appExtension && $0.buildsForIOS)
    }
    return try shipped.map { target throws(InputError) in try target.built(as: app.configuration) }
  }

  private func embedded(in app: XcodeTarget) -> [XcodeTarget] {
    let products = app.embeddedProducts
    return targets.filter { app.dependencyNames.contains($0.name) || $0.isAmong(products, of: app) }
  }
}

extension XcodeTarget {
  /// Whether it is an App Clip, or runs on a watch.
  package var hasOwnKeychain: Bool {
    let isForWatch = (try? settings.value("SDKROOT"))?.hasPrefix("watch") == true
    let isClip = object["productType"]?.hasSuffix("on-demand-install-capable") == true
    return isClip || (isForWatch && kind != .library)
  }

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
