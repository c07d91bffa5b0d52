/// A release that users may be updating from.
package struct ReleaseBaseline: Sendable, Hashable {
  /// As it is shown: a tag, a short commit or a folder.
  package let ref: String
  package let commit: String?
  package let folder: String?
  /// Why it stands for a release, such as "the merge base with main, since no tag names a release".
  package let explanation: String?
  /// Whether it is what `git: last-release` resolves to.
  package let isLastRelease: Bool
}
