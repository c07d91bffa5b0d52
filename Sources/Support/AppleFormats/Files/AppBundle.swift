import Foundation

/// A built app or extension, and the bundles nested in it.
package struct AppBundle: Sendable {
  /// Relative to the outermost app, such as `PlugIns/Widget.appex`. Empty for that app.
  package var path: String
  package var identifier: String?
  /// Nil when the executable is unsigned, or signed with none.
  package var entitlements: [String: PlistValue]?
  /// Extensions, App Clips and watch apps at every depth.
  package var nested: [AppBundle] = []

  /// Reads the app that `tree` is or holds: an .app, .appex, .xcarchive or .ipa.
  package init(in tree: some FileSource) throws(Malformed) {
    let root = try Self.root(in: tree)
    try self.init(path: "", root: root, in: tree)
    var pending = [""]
    while let parent = pending.popLast() {
      for path in try Self.children(of: parent, root: root, in: tree) {
        // A link that leads back up would otherwise never end.
        guard nested.count < 200 else { throw Malformed("the app holds over 200 nested bundles") }
        nested.append(try AppBundle(path: path, root: root, in: tree))
        pending.append(path + "/")
      }
    }
  }

  private init(path: String, root: String, in tree: some FileSource) throws(Malformed) {
    self.path = path
    let bundle = root + (path.isEmpty ? "" : path + "/")
    let isMacLayout = try tree.names(in: bundle + "Contents").contains("Info.plist")
    var file = bundle + (isMacLayout ? "Contents/" : "") + "Info.plist"
    do throws(Malformed) {
      guard let data = try tree.contents(of: file) else { throw Malformed("the file is missing") }
      let info = try PropertyList(data).root
      identifier = info["CFBundleIdentifier"]?.string
      guard let name = info["CFBundleExecutable"]?.string, !name.contains("/") else {
        throw Malformed("CFBundleExecutable does not name a file")
      }
      file = bundle + (isMacLayout ? "Contents/MacOS/" : "") + name
      guard let code = try tree.contents(of: file) else {
        throw Malformed("the executable is missing")
      }
      entitlements = try MachO.entitlements(in: code)
    } catch {
      let line = error.line.map { ":\($0)" } ?? ""
      throw Malformed("\(file)\(line): \(error.cause)", help: error.help)
    }
  }

  private static func children(
    of parent: String, root: String, in tree: some FileSource
  ) throws(Malformed) -> [String] {
    var paths: [String] = []
    for home in [
      "PlugIns", "Extensions", "Watch", "AppClips", "Contents/PlugIns", "Contents/Extensions",
    ] {
      paths += try tree.names(in: root + parent + home).filter(isBundle).map {
        "\(parent)\(home)/\($0)"
      }
    }
    return paths
  }

  /// The app's folder with a closing slash, or "" when the tree is the app.
  private static func root(in tree: some FileSource, under base: String = "") throws(Malformed)
    -> String
  {
    let names = try tree.names(in: base)
    let info = try tree.contents(of: base + "Info.plist").map { try? PropertyList($0).root }
    if let path = info??["ApplicationProperties"]?["ApplicationPath"]?.string,
      !path.split(separator: "/").contains("..")
    {
      return "\(base)Products/\(path)/"
    }
    if info??["CFBundleExecutable"] != nil || names.contains("Contents") { return base }
    for home in ["Payload/", "Products/Applications/"] + (info == nil ? [""] : []) {
      let apps = try tree.names(in: base + home).filter(isBundle)
      guard apps.count <= 1 else {
        throw Malformed("this holds several apps", help: "pass one .app")
      }
      if let app = apps.first { return "\(base)\(home)\(app)/" }
    }
    if info != nil { return base }
    if base.isEmpty, names.count == 1, names[0].hasSuffix(".xcarchive") {
      return try root(in: tree, under: names[0] + "/")
    }
    throw Malformed("no app is in here: there is no Info.plist, Payload or Products/Applications")
  }

  private static func isBundle(_ name: String) -> Bool {
    name.hasSuffix(".app") || name.hasSuffix(".appex")
  }
}
