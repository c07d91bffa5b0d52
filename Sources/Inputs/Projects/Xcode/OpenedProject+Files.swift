import OSSupport

extension OpenedProject {
  /// Every file but the sources that decides how the target is built, the most specific first.
  package var settingsFiles: [String] {
    var files = sourceFolder?.settingsFiles ?? []
    if let target {
      let info = try? InfoFile.paths(target.settings, project: target.project)
      files += [try? target.entitlementsFile(), info?.list, info?.header].compactMap(\.self)
      let built = [target] + ((try? workspace.libraries(for: target)) ?? [])
      files += built.flatMap { $0.settings.files.reversed() }
      files += built.flatMap(\.project.files)
    }
    files += manifests + podspecs + workspace.lockFiles
    var seen: Set<String> = []
    return files.filter { tree.exists($0) && seen.insert($0).inserted }
  }

  private var podspecs: [String] {
    ((try? workspace.dependencies()) ?? []).filter(\.isOwn).flatMap { pod -> [String] in
      guard case .localPod(let folder) = pod.origin else { return [] }
      return Podspec.fileNames(of: pod).map { Paths.join(folder, $0) }
    }
  }

  /// Those of its packages, and of the packages that they name by path.
  private var manifests: [String] {
    var folders = workspace.packages
    var seen = Set(folders.map { Paths.resolved(tree.location(of: $0)) })
    var index = 0
    while index < folders.count {
      let folder = folders[index]
      index += 1
      let text = (try? tree.text(of: Paths.join(folder, "Package.swift"))) ?? ""
      folders += text.matches(of: /\.package\s*\([^()]*path:\s*"([^"]+)"/)
        .map { Paths.join(folder, String($0.1)) }
        .filter { seen.insert(Paths.resolved(tree.location(of: $0))).inserted }
    }
    return folders.flatMap { folder in
      tree.names(in: folder).filter(ProjectTree.isManifest).map { Paths.join(folder, $0) }
    }
  }
}
