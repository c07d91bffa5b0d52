extension CheckedApp {
  /// The same app with some files read from copies. `copies` is by each file's real path.
  package func reading(_ copies: [String: String]) throws -> CheckedApp {
    var tree = self.tree
    tree.copies = copies
    return try CheckedApp(opened.found, choice: choice, in: tree)
  }
}
