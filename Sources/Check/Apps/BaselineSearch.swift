import Basics
import OSSupport
import Projects

/// What came of looking for the releases to compare an app with.
package enum BaselineSearch: Sendable {
  /// Newest first, or in the order named. Never empty, and the app is in each.
  case found([ReleaseBaseline])
  /// `--baseline none`.
  case declined
  case unreadable(reason: String, help: String)

  /// `named` are the values of `--baseline`. With none, it finds the last `releases` releases.
  ///
  /// With `fetches`, a partial clone gets their files from its server.
  package init(
    for app: CheckedApp, named: [String], releases: Int, fetches: Bool = false,
    environment: [String: String]
  ) throws {
    guard !named.contains("none") else {
      guard Set(named).count == 1 else {
        throw InputError("--baseline none cannot stand beside another baseline")
      }
      self = .declined
      return
    }
    let search = Search(app: app, environment: environment)
    do {
      let baselines = try named.isEmpty ? search.last(releases) : search.named(named)
      for commit in baselines.compactMap(\.commit) where fetches {
        try Repository(around: app.path, environment: environment).fetchFiles(of: commit)
      }
      self = .found(try search.holdingApp(baselines, areRequired: !named.isEmpty))
    } catch let error as Repository.Absent {
      self = .unreadable(reason: error.reason, help: error.help)
    }
  }

  private struct Search {
    let app: CheckedApp
    let environment: [String: String]

    func last(_ count: Int) throws -> [ReleaseBaseline] {
      let repository = try Repository(around: app.path, environment: environment)
      let history = try ReleaseHistory(of: repository, products: [app.name], count: count)
      return history.releases.enumerated().map { index, release in
        ReleaseBaseline(
          ref: release.ref, commit: release.commit, folder: nil, explanation: release.explanation,
          isLastRelease: index == history.last)
      }
    }

    /// A ref comes before a folder of the same name, which `./NAME` means.
    func named(_ names: [String]) throws -> [ReleaseBaseline] {
      let repository = Result { try Repository(around: app.path, environment: environment) }
      let lastCommit = (try? last(1))?.first(where: \.isLastRelease)?.commit
      var seen: Set<String?> = []
      return try names.map { name in
        if let commit = try? repository.get().commit(name) {
          return ReleaseBaseline(
            ref: name, commit: commit, folder: nil, explanation: nil,
            isLastRelease: commit == lastCommit)
        }
        guard Paths.isFolder(name) else { throw unknown(name, repository) }
        return ReleaseBaseline(
          ref: name, commit: nil, folder: Paths.join(".", name), explanation: nil,
          isLastRelease: false)
      }.filter { seen.insert($0.commit ?? $0.folder).inserted }
    }

    /// Releases from before the app are left out, unless they were named or no other has it.
    func holdingApp(_ baselines: [ReleaseBaseline], areRequired: Bool) throws -> [ReleaseBaseline] {
      var held: [ReleaseBaseline] = []
      for baseline in baselines {
        do {
          _ = try app.version(at: baseline, environment: environment)
          held.append(baseline)
        } catch let error as NoVerdict {
          guard areRequired || held.isEmpty else { continue }
          throw Repository.Absent(
            reason: error.message,
            help:
              "name a release that has it with --baseline, or pass --baseline none for a new app")
        } catch let error as InputError {
          let place = error.position.map { "\($0): " } ?? ""
          throw Repository.Absent(
            reason: "\(baseline.ref) cannot be read: \(place)\(error.message)",
            help: error.help ?? "name another release with --baseline")
        }
      }
      return held
    }

    private func unknown(_ name: String, _ repository: Result<Repository, any Error>) -> InputError
    {
      var help = "a shallow clone lacks it until: git fetch --depth=1 origin tag " + name.shellWord
      if case .failure(let error as Repository.Absent) = repository {
        help = "\(error.reason); \(error.help)"
      }
      return InputError("the baseline '\(name)' is no tag, branch, commit or folder", help: help)
    }
  }
}
