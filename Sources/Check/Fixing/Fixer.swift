/// Writes candidates for one kind of mistake.
protocol Fixer {
  /// None if the trouble is not of its kind.
  func candidates(for trouble: Trouble) throws -> [Candidate]

  /// Those that it has a candidate for. `check` asks this, so it must run little or nothing.
  func mendableSecrets(in trouble: Trouble) throws -> [String]
}

extension Fixer {
  func mendableSecrets(in trouble: Trouble) throws -> [String] {
    try candidates(for: trouble).filter { !$0.changes.isEmpty }.flatMap(\.secrets)
  }
}
