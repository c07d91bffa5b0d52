import Basics
import OSSupport

/// One commit of someone's repository, in a bare clone that lasts as long as this value.
struct FetchedCommit {
  let repository: Repository
  let commit: String
  /// What was asked for, or the tag that was chosen from a range.
  let revision: String
  private let folder: TemporaryFolder

  /// With neither a revision nor a range, it is the tip of the default branch.
  init(
    _ pinned: String?, in range: VersionRange? = nil, from address: RemoteAddress,
    environment: [String: String]
  ) throws {
    if let pinned, pinned.wholeMatch(of: /\w[\w.\/+@-]*/) == nil {
      throw NoVerdict("its pin is not the name of a commit, a tag or a branch")
    }
    var environment = environment
    environment["GIT_ALLOW_PROTOCOL"] = "https:ssh:file"
    environment["GIT_TERMINAL_PROMPT"] = "0"
    folder = try TemporaryFolder()
    let empty = try Repository(bare: folder.path, environment: environment)
    _ = try empty.run(["init", "--quiet", "--bare", "--template="])
    let git = empty.nested(at: folder.path)
    repository = git
    let chosen = try pinned ?? range.map { try Self.tag(in: $0, at: address, git) }
    revision = chosen ?? DependencyStore.anyRevision
    commit = try Self.fetch(revision, from: address, into: git)
  }

  private static func tag(in range: VersionRange, at address: RemoteAddress, _ git: Repository)
    throws -> String
  {
    let tags = try git.lines(["ls-remote", "--tags", "--refs", "--", address.argument])
      .compactMap { $0.split(separator: "refs/tags/").last.map(String.init) }
    guard let tag = range.highest(of: tags) else {
      throw NoVerdict("its repository has no version that the project allows")
    }
    return tag
  }

  private static func fetch(_ revision: String, from address: RemoteAddress, into git: Repository)
    throws -> String
  {
    let fetch = [
      "-c", "core.hooksPath=/dev/null", "-c", "gc.auto=0", "-c", "maintenance.auto=false", "fetch",
      "--quiet", "--no-tags", "--no-recurse-submodules",
    ]
    let isHash = revision.wholeMatch(of: /[0-9a-f]{7,64}/) != nil
    var refusal: (any Error)?
    for name in isHash ? [revision] : [revision, "v" + revision] {
      do {
        _ = try git.run(fetch + ["--depth=1", "--", address.argument, name])
        if let commit = git.commit("FETCH_HEAD") { return commit }
      } catch {
        refusal = refusal ?? error
      }
    }
    if let refusal, !isHash { throw refusal }
    // Not every server gives a commit by its hash, and none does by a short one.
    let everything = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"]
    _ = try git.run(fetch + ["--", address.argument] + everything)
    guard let commit = git.commit(revision) else {
      throw NoVerdict("its repository has no commit \(revision)")
    }
    return commit
  }
}
