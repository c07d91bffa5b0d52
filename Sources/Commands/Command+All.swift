import Arguments

extension Command {
  /// Every command, in the order of `--help`.
  static let all: [Command] = [
    .history,
    .schema,
    .probe,
  ]
}
