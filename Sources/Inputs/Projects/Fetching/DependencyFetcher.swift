import Basics
import OSSupport

/// Brings dependencies into keydrill's cache. Nothing else uses the network.
package struct DependencyFetcher {
  private static let trunk: String = "https://cdn.cocoapods.org/"

  private let store: DependencyStore
  /// The project's, from which a relative address starts.
  private let folder: String
  private let environment: [String: String]

  package init(into store: DependencyStore, for folder: String, environment: [String: String]) {
    self.store = store
    self.folder = folder
    self.environment = environment
  }

  package func fetch(_ dependency: Dependency) throws(NoVerdict) {
    do {
      switch dependency.origin {
      case .package(let url), .gitPod(let url), .carthage(let url):
        let clone = try clone(url, at: dependency.revision, in: dependency.range)
        try store.add(clone.commit, of: clone.repository, as: dependency, revision: clone.revision)
        withExtendedLifetime(clone) {}
      case .pod(let specs): try fetch(pod: dependency, specs: specs)
      case .localPod(let folder): throw NoVerdict("it is developed in \(folder), which is empty")
      }
    } catch {
      let said = (error as? NoVerdict)?.message ?? (error as? Repository.Absent)?.reason
      let cause = (said ?? "\(error)").prefix { !$0.isNewline }
      throw NoVerdict(
        "cannot fetch \(dependency.name): " + RemoteAddress.hidingTokens(in: String(cause)))
    }
  }

  private func clone(_ url: String, at revision: String?, in range: VersionRange? = nil) throws
    -> FetchedCommit
  {
    try FetchedCommit(
      revision, in: range, from: RemoteAddress(url, relativeTo: folder), environment: environment)
  }

  /// Podfile.lock gives only a version. The podspec of that version has the address.
  private func fetch(pod: Dependency, specs: String?) throws {
    guard let version = pod.revision,
      [pod.name, version].allSatisfy({ $0.wholeMatch(of: /\w[\w.+-]*/) != nil })
    else { throw NoVerdict("Podfile.lock does not give a pod's name and version") }
    let (name, text) = try podspec(of: pod, version: version, specs: specs)
    let spec = try Podspec(of: pod, text: text, file: name)
    guard let url = spec.url else {
      throw NoVerdict("its source is not in a git repository; run 'pod install'")
    }
    let clone = try clone(url, at: spec.revision)
    try store.add(
      clone.commit, of: clone.repository, as: pod, revision: version, extras: [name: text])
    withExtendedLifetime(clone) {}
  }

  private func podspec(of pod: Dependency, version: String, specs: String?) throws -> (
    name: String, text: String
  ) {
    let shard = MD5Digest.hex(pod.name).prefix(3).map { "\($0)/" }.joined()
    let paths = ["Specs/" + shard, "Specs/", ""].flatMap { start in
      Podspec.fileNames(of: pod).map { (name: $0, path: "\(start)\(pod.name)/\(version)/\($0)") }
    }
    guard let specs else {
      let copies = ToolCaches(environment: environment).specFolders
        .map { Paths.join($0, paths[0].path) }
      let text = try copies.first(where: Paths.exists).map { try ProjectTree().text(of: $0) }
      return (paths[0].name, try text ?? download(Self.trunk + paths[0].path))
    }
    let clone = try clone(specs, at: nil)
    defer { withExtendedLifetime(clone) {} }
    for (name, path) in paths {
      if let text = try? clone.repository.run(["cat-file", "blob", "\(clone.commit):\(path)"]) {
        return (name, String(decoding: text, as: UTF8.self))
      }
    }
    throw NoVerdict("its spec repository has no podspec for \(version)")
  }

  private func download(_ url: String) throws -> String {
    guard Subprocess.find("curl", environment: environment) != nil else {
      throw NoVerdict("curl is not installed, and a podspec is downloaded with it")
    }
    let options = [
      "--fail", "--silent", "--show-error", "--location", "--proto", "=https", "--proto-redir",
      "=https", "--max-filesize", "4000000",
    ]
    let result = try Subprocess.run(
      "curl", options + ["--url", url], environment: environment, timeout: 120)
    guard result.status == 0 else {
      throw NoVerdict("its podspec cannot be downloaded: " + result.errorText)
    }
    return result.outputText
  }
}
