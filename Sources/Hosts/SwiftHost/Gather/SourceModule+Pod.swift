import Projects

extension SourceModule {
  /// Where a library keeps its code if nothing says so. `*` stands for its name.
  private static let sourceFolders: [String] = [
    "Sources/*", "Sources", "Source", "Lib/*", "*", ".",
  ]

  /// A pod, or any other library that has no Package.swift.
  init(_ library: Dependency, spec: Podspec?, in folder: SourceFile) {
    let excluded = Set((spec?.excludedFiles ?? []).flatMap(folder.expand).map(\.path))
    var seen: Set<String> = []
    var files = (spec?.sourceFiles ?? []).flatMap(folder.expand)
      .filter { ProjectTree.isSource($0.path) && !excluded.contains($0.path) }
      .filter { seen.insert($0.path).inserted }
    if files.isEmpty, spec == nil || !library.isOwn {
      let choices = Self.sourceFolders.lazy.map { pattern in
        folder.appending(pattern.replacing("*", with: library.name)).expand(".")
          .filter { ProjectTree.isSource($0.path) }
      }
      files = choices.first { !$0.isEmpty } ?? []
    }
    let name = (spec?.moduleName ?? library.name).moduleIdentifier
    self.init(
      name: name, files: files, defines: ["COCOAPODS"], language: .v5, packageName: "Pod_" + name,
      isDependency: !library.isOwn)
  }
}
