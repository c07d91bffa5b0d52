/// One thing that a build asks of the device. Every kind of build speaks only in these.
package enum StorageCall: Hashable, Sendable {
  case add(Attributes)
  case copy(Attributes)
  case update(Attributes, changes: Attributes)
  case delete(Attributes)

  /// A nil suite is the process's standard defaults. An absent key gives `itemNotFound`.
  case readDefault(suite: String?, key: String)
  /// A nil value removes the key.
  case writeDefault(suite: String?, key: String, value: StoredValue?)
  /// Gives the whole domain as a dictionary.
  case readDomain(suite: String?)
  case replaceDomain(suite: String?, values: [String: StoredValue])

  /// Gives data, `itemNotFound`, or `interactionNotAllowed` while its protection class is locked.
  case readFile(FilePath)
  /// Nil contents remove the file.
  case writeFile(FilePath, contents: SecretBytes?, how: FileWriting = .inPlace(nil))
  /// Moves a file, or a folder with all that is in it.
  case moveFile(FilePath, to: FilePath, replaces: Bool = false)
  case manageFile(FilePath, FileOperation)
  /// One that does not wait gives `interactionNotAllowed` if it must.
  case lockFile(FilePath, isShared: Bool, waits: Bool, on: FileLockTarget = .path)
  case unlockFile(FilePath)

  /// `UIApplication.isProtectedDataAvailable`; the answer is in every reply.
  case checkProtectedData
  /// The build has nothing left to do but wait for the device to be unlocked.
  case awaitUnlock

  /// `LAContext.evaluatePolicy` when it `prompts`, otherwise `canEvaluatePolicy`.
  case authenticate(biometryOnly: Bool, prompts: Bool)
  /// Wraps a P-256 private key for this device's Secure Enclave, and gives the blob as data.
  case wrapEnclaveKey(SecretBytes, AccessControl)
  /// Gives the private key in a blob as data, for one operation, if it may be used now.
  case useEnclaveKey(blob: SecretBytes, context: AuthenticationContext?)

  /// An API that the model does not cover, by name. It ends the run with no verdict.
  case unsupported(String)
}

/// The device's answer to a call.
package struct StorageReply: Hashable, Sendable {
  package var status: Status
  package var value: StoredValue?
  /// The lock state after the call, so that a build can post the system's notifications.
  package var isProtectedDataAvailable: Bool
  /// The app groups' containers as the call found them, if another process has changed them.
  package var sharedFiles: FileListing?
  /// Whether the user has approved a prompt for the call's `LAContext`, which then needs no other.
  package var authenticatesContext: Bool = false

  package init(_ status: Status, value: StoredValue? = nil, isProtectedDataAvailable: Bool = true) {
    self.status = status
    self.value = value
    self.isProtectedDataAvailable = isProtectedDataAvailable
  }
}
