/// A library that a project uses and whose source, at its pinned revision, is not on this machine.
package struct MissingDependency: Hashable, Sendable {
  /// Its name in the project, such as `KeychainAccess`.
  package var name: String
  /// The modules that it is known or likely to have.
  package var modules: [String]
  /// The commit or version that the project pins.
  package var revision: String?
  /// A folder that has it at another revision, and so was not used.
  package var otherVersion: String?
  /// What the user runs to get it.
  package var command: String

  /// One sentence for a `help:` line.
  package var advice: String {
    let pinned = name + (revision.map { " at " + $0 } ?? "")
    let other = otherVersion.map { ", and \($0) has another version" } ?? ""
    return "\(pinned) is not checked out\(other); get it with: \(command)"
  }
}
