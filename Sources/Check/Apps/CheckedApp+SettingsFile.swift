import Basics
import OSSupport
import Projects

extension CheckedApp.Choice {
  /// The nearest file with one of these names: beside the project, or above it in its repository.
  package func nearestFile(named names: [String]) throws(InputError) -> String? {
    func files(in folder: String) -> [String] {
      names.map { Paths.join(folder, $0) }.filter { Paths.exists($0) || Paths.isLink($0) }
    }
    guard Paths.exists(path) else { return nil }
    let own = projectFolders { !files(in: $0).isEmpty }
    let above = Self.foldersUpToRoot(from: startFolder).lazy.map(files).first { !$0.isEmpty }
    let found = own.isEmpty ? above ?? [] : own.flatMap(files)
    guard found.count > 1 else { return found.first }
    throw InputError(
      "\(found[1]) has settings too", at: SourcePosition(file: found[0]),
      help: own.count > 1 ? "name one project" : "keep one of the two files")
  }

  private var startFolder: String {
    if let project = ProjectPath(path, in: ProjectTree()) { return project.folder }
    return Paths.isFolder(path) ? path : Paths.parent(of: path)
  }

  /// The folders of the chosen projects that pass the test. Few do, and so few are opened for it.
  private func projectFolders(where isWanted: (String) -> Bool) -> [String] {
    let below = ProjectPath.search(path, in: ProjectTree()).joined().map(\.folder).filter(isWanted)
    guard !below.isEmpty, let chosen = try? projects() else { return [] }
    return chosen.map(\.path.folder).distinct.filter(isWanted)
  }

  /// Outside a repository, that is the folder and the working directory's way down to it.
  private static func foldersUpToRoot(from start: String) -> [String] {
    let depth = Paths.components(of: Paths.resolved(start) ?? start).count
    let all = Array(sequence(first: start) { Paths.join($0, "..") }.prefix(depth + 1))
    let root = all.firstIndex { Paths.exists(Paths.join($0, ".git")) }
    let here = all.firstIndex { Paths.resolved($0) == Paths.resolved(".") }
    return Array(all[...(root ?? here ?? 0)])
  }
}
