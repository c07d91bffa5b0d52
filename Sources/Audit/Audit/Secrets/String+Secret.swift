extension String {
  /// Whether a key or a field of this name would hold a secret.
  package var namesASecret: Bool { Sensitivity(of: self) == .secret }
}
