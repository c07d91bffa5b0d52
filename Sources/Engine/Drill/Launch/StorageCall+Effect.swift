import Wire

extension StorageCall {
  enum Effect {
    case reads
    /// It stores, changes or removes something.
    case writes
    case neither
  }

  var effect: Effect {
    switch self {
    case .copy, .readDefault, .readDomain, .readFile, .useEnclaveKey: .reads
    case .add, .update, .delete, .writeDefault, .replaceDomain, .writeFile, .moveFile: .writes
    case .manageFile, .lockFile, .unlockFile, .checkProtectedData, .awaitUnlock, .authenticate,
      .wrapEnclaveKey,
      .unsupported:
      .neither
    }
  }

  /// The value that it asks to have stored.
  var payload: StoredValue? {
    switch self {
    case .add(let attributes), .update(_, let attributes): attributes[.valueData]
    case .writeDefault(_, _, let value): value
    case .replaceDomain(_, let values): .dictionary(values)
    case .writeFile(_, let contents, _): contents.map(StoredValue.data)
    case .copy, .delete, .readDefault, .readDomain, .readFile, .moveFile, .manageFile, .lockFile,
      .unlockFile,
      .checkProtectedData, .awaitUnlock, .authenticate, .wrapEnclaveKey, .useEnclaveKey,
      .unsupported:
      nil
    }
  }

  /// The attributes by which a keychain call picks its items.
  var query: Attributes? {
    switch self {
    case .copy(let query), .update(let query, _), .delete(let query): query
    case .add, .readDefault, .writeDefault, .readDomain, .replaceDomain, .readFile, .writeFile,
      .moveFile, .manageFile, .lockFile, .unlockFile, .checkProtectedData, .awaitUnlock,
      .authenticate,
      .wrapEnclaveKey, .useEnclaveKey, .unsupported:
      nil
    }
  }
}
