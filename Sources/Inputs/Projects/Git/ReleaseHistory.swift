import Basics
import OSSupport

/// The commits that users may be updating from, as docs/baseline.md describes them.
package struct ReleaseHistory {
  package struct Release {
    /// A tag or a short commit.
    package let ref: String
    package let commit: String
    /// Why it stands for a release, where it is not simply the last one.
    package var explanation: String?
  }

  private struct Tag {
    let commit: String
    let date: Int
    let isMerged: Bool
  }

  private static let usualBranches: [String] = ["main", "master", "trunk", "develop"]
  /// How many lower releases must follow a tag to show that its number was a slip, or was given up.
  private static let releasesThatSupersede: Int = 3

  /// Newest first, and never empty.
  package private(set) var releases: [Release] = []
  /// The index of the one that `git: last-release` means.
  package private(set) var last: Int = 0
  private let repository: Repository
  private let head: String

  /// The last `count` releases. `products` are names that may stand in a tag, such as the target's.
  package init(of repository: Repository, products: [String], count: Int) throws(Repository.Absent)
  {
    guard let head = repository.commit("HEAD") else {
      throw Repository.Absent(
        reason: "this repository has no commit", help: "commit the last release, and tag it")
    }
    self.repository = repository
    self.head = head
    do {
      try findTagged(products: products, count: max(count, 1))
      if releases.isEmpty { releases = [try untagged()] }
    } catch let error as Repository.Absent {
      throw error
    } catch {
      throw Repository.Absent(
        reason: "git cannot read the history: " + ((error as? NoVerdict)?.message ?? "\(error)"),
        help: "make 'git status' and 'git tag' work in this folder")
    }
  }

  private mutating func findTagged(products: [String], count: Int) throws {
    let tags = try earlierTags()
    let names = products + Paths.components(of: repository.root).suffix(1)
    var all = Self.releases(among: tags, products: names)[...]
    while let highest = all.first, try isSuperseded(highest, by: all.dropFirst(), tags: tags) {
      all.removeFirst()
    }
    let current = all.first { tags[$0.name]?.commit == head }
    var (versions, commits): (Set<[Int]>, Set<String>) = ([], [head])
    for tag in all.drop(while: { current != nil && $0 != current }) where releases.count < count {
      guard let commit = tags[tag.name]?.commit, commits.insert(commit).inserted,
        versions.insert(tag.version).inserted
      else { continue }
      releases.append(Release(ref: tag.name, commit: commit))
    }
    guard let current else { return }
    let changed = try changedFiles()
    if releases.isEmpty {
      try refuseShallowClone()
      releases = [Release(ref: current.name, commit: head, explanation: "the only release")]
    } else if !changed.isEmpty {
      let explanation = "the tag of this commit, since files have changed"
      releases.insert(Release(ref: current.name, commit: head, explanation: explanation), at: 0)
      // CI raises a build number in the project's settings, and that is still this release.
      let isNewWork = changed.contains { ProjectTree.isSource($0) || $0.hasSuffix(".entitlements") }
      last = isNewWork ? 0 : 1
    }
  }

  private func isSuperseded(
    _ release: ReleaseTag, by lower: ArraySlice<ReleaseTag>, tags: [String: Tag]
  )
    throws -> Bool
  {
    guard let tag = tags[release.name] else { return false }
    var later = lower.filter { other in
      guard let its = tags[other.name], other.version != release.version else { return false }
      return its.isMerged && its.date > tag.date
    }
    // Fixes to an older version are merged back, but do not descend from the newer one.
    if later.count >= Self.releasesThatSupersede, tag.isMerged {
      let contains = ["for-each-ref", "--contains=" + tag.commit, "--format=%(refname:strip=2)"]
      let descendants = Set(try repository.lines(contains + ["refs/tags"]))
      later.removeAll { !descendants.contains($0.name) }
    }
    return later.count >= Self.releasesThatSupersede
  }

  /// Tags that say iOS give way to plain ones that all came after them, as when a project drops
  /// the prefix.
  private static func releases(among tags: [String: Tag], products: [String]) -> [ReleaseTag] {
    let preferred = ReleaseTag.releases(among: Array(tags.keys), products: products)
    let others = Set(tags.keys).subtracting(preferred.map(\.name)).filter { $0.contains(".") }
    let plain = ReleaseTag.releases(among: Array(others), products: products)
    guard let end = preferred.compactMap({ tags[$0.name]?.date }).max(),
      let start = plain.compactMap({ tags[$0.name]?.date }).min(), start > end
    else { return preferred }
    return plain + preferred
  }

  /// By name, those that are neither later than this commit nor its descendants.
  private func earlierTags() throws -> [String: Tag] {
    func names(_ filter: String) throws -> Set<String> {
      Set(try repository.lines(["for-each-ref", filter, "--format=%(refname)", "refs/tags"]))
    }
    let (merged, descendants) = (try names("--merged=HEAD"), try names("--contains=HEAD"))
    let now = Int(
      try repository.line(["rev-list", "-1", "--timestamp", head]).prefix { $0 != " " })
    // An annotated tag fills the starred fields, and a light one the others.
    let format =
      "%(refname) %(*committerdate:unix)%(committerdate:unix) %(objectname) %(*objectname)"
    var tags: [String: Tag] = [:]
    for line in try repository.lines(["for-each-ref", "--format=" + format, "refs/tags"]) {
      let fields = line.split(separator: " ").map(String.init)
      guard fields.count >= 3, let date = Int(fields[1]), let commit = fields.last else { continue }
      let isBeside = !descendants.contains(fields[0]) && date <= now ?? 0
      guard merged.contains(fields[0]) || isBeside else { continue }
      tags[String(fields[0].dropFirst("refs/tags/".count))] = Tag(
        commit: commit, date: date, isMerged: merged.contains(fields[0]))
    }
    return tags
  }

  private func untagged() throws -> Release {
    func release(_ commit: String, _ what: String) -> Release {
      Release(
        ref: String(commit.prefix(10)), commit: commit,
        explanation: what + ", since no tag names a release")
    }
    try refuseShallowClone()
    if let branch = otherDefaultBranch(),
      let base = try? repository.line(["merge-base", head, branch]), base != head
    {
      return release(base, "the merge base with " + branch)
    }
    if try !changedFiles().isEmpty { return release(head, "the last commit") }
    guard let parent = repository.commit("HEAD^") else {
      throw Repository.Absent(
        reason: "this is the first commit, and no tag names a release",
        help: "tag the commit that users have, or name it with --baseline")
    }
    return release(parent, "the commit before this one")
  }

  /// The default branch, unless it is the one that is checked out.
  private func otherDefaultBranch() -> String? {
    let remote = try? repository.line(["symbolic-ref", "--short", "refs/remotes/origin/HEAD"])
    let usual = Self.usualBranches.flatMap { ["origin/" + $0, $0] }
    let branch = ([remote].compactMap(\.self) + usual).first { repository.commit($0) != nil }
    guard let current = try? repository.line(["symbolic-ref", "--short", "HEAD"]) else {
      return branch
    }
    return [current, "origin/" + current].contains(branch) ? nil : branch
  }

  private func changedFiles() throws -> [String] {
    let status = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=no"]
    let added = try repository.records(["ls-files", "-z", "--others", "--exclude-standard"])
    return try repository.records(status).map { String($0.dropFirst(3)) }
      + added.filter(ProjectTree.isSource)
  }

  /// There, that no tag is seen does not mean that there is none.
  private func refuseShallowClone() throws {
    guard try repository.line(["rev-parse", "--is-shallow-repository"]) == "true" else { return }
    throw Repository.Absent(
      reason: "this is a shallow clone, and it has no earlier release",
      help: "run 'git fetch --depth=1 origin tag TAG' with the last release's tag, "
        + "or 'git fetch --tags --unshallow'")
  }
}
