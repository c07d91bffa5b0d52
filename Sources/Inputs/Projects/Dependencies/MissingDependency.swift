/// A library that a project uses and whose source is not on this machine.
package struct MissingDependency: Hashable, Sendable {
  /// Its name in the project, such as `KeychainAccess`.
  package var name: String
  /// The modules that it is known or likely to have.
  package var modules: [String]
  /// The commit or version that the project pins.
  package var revision: String?
  /// What the user runs to get it. keydrill only prints it.
  package var command: String

  package init(name: String, modules: [String], revision: String?, command: String) {
    self.name = name
    self.modules = modules
    self.revision = revision
    self.command = command
  }

  /// One sentence for a `help:` line.
  package var advice: String {
    "\(name)\(revision.map { " at " + $0 } ?? "") is not checked out; get it with: \(command)"
  }
}
