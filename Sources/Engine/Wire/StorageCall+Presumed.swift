extension StorageCall {
  /// The reply that a build's process goes on with, where waiting for the true one would nearly
  /// always be wasted. When the true one differs, keydrill runs the launch again.
  package func presumedReply(isProtectedDataAvailable: Bool) -> StorageReply? {
    guard case .writeDefault = self else { return nil }
    return StorageReply(.success, isProtectedDataAvailable: isProtectedDataAvailable)
  }
}
