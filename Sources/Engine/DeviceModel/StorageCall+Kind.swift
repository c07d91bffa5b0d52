import Wire

extension StorageCall {
  /// The `op` of a report.
  package var operation: String {
    switch self {
    case .add: "add"
    case .copy, .readDefault, .readDomain, .readFile: "read"
    case .update: "update"
    case .delete, .writeDefault(_, _, nil), .writeFile(_, nil, _): "delete"
    case .writeDefault, .replaceDomain, .writeFile: "write"
    case .moveFile: "move"
    case .manageFile(_, let operation): operation.name
    case .lockFile: "lock"
    case .unlockFile: "unlock"
    case .checkProtectedData: "check"
    case .awaitUnlock: "wait"
    case .authenticate: "authenticate"
    case .wrapEnclaveKey: "create-key"
    case .useEnclaveKey: "use-key"
    case .unsupported: "unsupported"
    }
  }

  package var isKeychainCall: Bool {
    switch self {
    case .add, .copy, .update, .delete, .wrapEnclaveKey, .useEnclaveKey: true
    default: false
    }
  }

  /// Whether it reads or changes a file or a folder.
  package var isFileCall: Bool {
    switch self {
    case .readFile, .writeFile, .moveFile, .manageFile: true
    case .add, .copy, .update, .delete, .readDefault, .writeDefault, .readDomain, .replaceDomain,
      .lockFile, .unlockFile, .checkProtectedData, .awaitUnlock, .authenticate, .wrapEnclaveKey,
      .useEnclaveKey, .unsupported:
      false
    }
  }

  /// Whether a protection class can refuse it while the device is locked.
  package var needsClassKey: Bool {
    switch self {
    case .readFile, .writeFile(_, .some, _), .manageFile(_, .create),
      .manageFile(_, .openForWriting),
      .manageFile(_, .protect):
      true
    default: isKeychainCall
    }
  }

  package var asksForLockState: Bool { self == .checkProtectedData || self == .awaitUnlock }

  package var touchesStorage: Bool {
    switch self {
    case .checkProtectedData, .awaitUnlock, .lockFile, .unlockFile: false
    default: true
    }
  }

  package var writesKeychainValue: Bool {
    switch self {
    case .add(let attributes), .update(_, let attributes): attributes[.valueData] != nil
    default: false
    }
  }

  package var writesDefaults: Bool {
    switch self {
    case .writeDefault, .replaceDomain: true
    default: false
    }
  }

  /// The call without what it stores. A timestamp in a value does not make a launch unrepeatable.
  package var shape: StorageCall {
    func naming(_ attributes: Attributes) -> Attributes {
      attributes.filter {
        ![.valueData, .generic, .comment, .itemDescription, .creationDate, .modificationDate]
          .contains($0.key)
      }
    }
    switch self {
    case .add(let attributes): return .add(naming(attributes))
    case .update(let query, let changes): return .update(naming(query), changes: naming(changes))
    case .copy(let query): return .copy(naming(query))
    case .delete(let query): return .delete(naming(query))
    case .writeDefault(let suite, let key, .some):
      return .writeDefault(suite: suite, key: key, value: .null)
    case .replaceDomain(let suite, _): return .replaceDomain(suite: suite, values: [:])
    case .writeFile(let file, .some, let how):
      return .writeFile(file, contents: SecretBytes([]), how: how)
    default: return self
    }
  }
}

extension FileOperation {
  fileprivate var name: String {
    switch self {
    case .create, .openForWriting: "open"
    case .lookUp: "look"
    case .makeFolder: "mkdir"
    case .removeFolder: "rmdir"
    case .protect: "protect"
    case .excludeFromBackup(let isExcluded): isExcluded ? "exclude" : "include"
    case .readProtection, .readBackupExclusion: "inspect"
    }
  }
}
