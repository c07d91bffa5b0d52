import OSSupport
import YAMLTree

extension GeneratorSpec {
  /// The files that a target's `sources` name, from the project's folder.
  func files(of target: YAMLNode) -> [String] {
    (target["sources"]?.list ?? []).filter(Self.isCompiled).flatMap { source -> [String] in
      guard let written = path(source["path"] ?? source),
        let found = tree.find(Paths.join(folder, written))
      else { return [] }
      let location = Paths.absolute(tree.location(of: found))
      func matches(_ key: String) -> Set<String> {
        let patterns = (source[key]?.list ?? []).compactMap(\.text)
        return Set(patterns.flatMap { Glob.expand($0, relativeTo: location) })
      }
      let (excluded, included) = (matches("excludes"), matches("includes"))
      let isLimited = source["includes"]?.list.isEmpty == false
      return Glob.expand(".", relativeTo: location)
        .filter { !excluded.contains($0) && (!isLimited || included.contains($0)) }
        .map { Paths.join(written, Paths.relative($0, to: location)) }
    }
  }

  private static func isCompiled(_ source: YAMLNode) -> Bool {
    let platforms = (source["destinationFilters"]?.list ?? []).map(\.text)
    let phase = source["buildPhase"].map { $0.text ?? "copyFiles" } ?? "sources"
    guard platforms.isEmpty || platforms.contains("iOS") else { return false }
    return phase == "sources" && source["type"]?.text != "folder"
  }
}
