import Results

extension SkippedCall {
  /// What was not called, and why, on one line.
  var summary: String { "\(name.harmless) (\(reason.harmless))" }
}
