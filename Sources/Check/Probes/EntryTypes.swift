import Declarations

/// The types through which iOS starts an app.
struct EntryTypes {
  /// SwiftUI's `App`.
  let app: Entity?
  let delegate: Entity?
  let sceneDelegate: Entity?

  var isEmpty: Bool { app == nil && delegate == nil }

  init(_ catalog: Catalog) {
    let types = catalog.files.filter { !$0.file.isDependency }.flatMap(\.entities).filter(
      \.isNominal)
    func first(conformingTo protocols: Set<String>) -> Entity? {
      let all = types.filter { type in
        type.kind != .protocolType && !protocols.isDisjoint(with: catalog.ancestors(of: type.path))
      }
      let main = all.first { $0.hasAttribute("main") || $0.hasAttribute("UIApplicationMain") }
      // Of several, the app's own module has the last word, and a test's or a carplay's comes after.
      return main ?? all.filter { $0.file.module == catalog.modules.last }.min {
        $0.name.count < $1.name.count
      }
        ?? all.first
    }
    app =
      catalog.declares("App")
      ? types.first { $0.hasAttribute("main") && $0.kind == .structure }
      : first(conformingTo: ["App"])
    delegate = first(conformingTo: ["UIApplicationDelegate"])
    sceneDelegate = first(conformingTo: ["UIWindowSceneDelegate", "UISceneDelegate"])
  }
}
