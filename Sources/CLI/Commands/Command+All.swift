import Arguments

extension Command {
  /// Every command, in the order of `--help`.
  static let all: [Command] = [
    .check,
    .fix,
    .fetch,
    .run,
    .validate,
    .replay,
    .history,
    .initialize,
    .audit,
    .entitlements,
    .importState,
    .conform,
    .explain,
    .schema,
    .completions,
    .probe,
  ]
}
