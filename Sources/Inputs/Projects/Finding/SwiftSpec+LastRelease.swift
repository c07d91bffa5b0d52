import Basics
import OSSupport
import Scenarios

extension SwiftSpec {
  /// What `git` says for the release that users have.
  package static let lastRelease: String = "last-release"

  /// Puts that release in place of `last-release`, with the project and the target that it had.
  package mutating func resolveLastRelease(environment: [String: String]) throws(InputError) {
    guard let ref = git, ref.value == Self.lastRelease else { return }
    let written = ([project].compactMap(\.self) + sources + packages).first?.value ?? "."
    let path = Paths.join(folder, written)
    let current = project == nil ? nil : currentProject(at: path)
    let repository: Repository
    let history: ReleaseHistory
    do {
      repository = try Repository(around: path, environment: environment)
      guard repository.commit(ref.value) == nil else { return }
      let products = [current?.name ?? target?.value].compactMap(\.self)
      history = try ReleaseHistory(of: repository, products: products, count: 1)
    } catch {
      throw InputError(
        "cannot find the last release: \(error.reason)", at: ref.position, help: error.help)
    }
    git?.value = history.releases[history.last].ref
    guard let current,
      let tree = try? ProjectTree(at: git, around: path, environment: environment),
      let old = try ProjectFinder(in: tree, configuration: configuration?.value)
        .earlierVersion(of: current, below: repository.folder)
    else { return }
    let way = Paths.relative(Paths.absolute(old.path.path), to: Paths.absolute(folder))
    project?.value = Paths.join(".", way)
    target = old.targetName.map { Located($0, at: (target ?? ref).position) }
  }

  private func currentProject(at path: String) -> FoundProject? {
    var today = self
    today.git = nil
    guard let project, let opened = try? OpenedProject(today, project: project, in: ProjectTree())
    else { return nil }
    return opened.found
  }
}
