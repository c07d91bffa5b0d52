import Wire

/// What the user, or the sensor, does with a request to authenticate.
package enum PromptAnswer: String, CaseIterable, Sendable {
  case approve
  case cancel
  case fail
  /// Biometry is locked out. The user enters the passcode where that is allowed.
  case lockedOut
  /// No face or finger is enrolled. The user enters the passcode where that is allowed.
  case notEnrolled
}

/// A call that the model does not cover, and so will not answer.
package struct UnsupportedCall: Error, Hashable, Sendable {
  package var name: String

  package init(name: String) {
    self.name = name
  }
}

/// Why a call ended early.
enum Refusal: Error {
  case status(Status)
  case unsupported(String)
}

/// An iPhone's storage during one launch: what is stored, the lock, and the user at the prompts.
package struct Device: Sendable {
  package var store: Store
  package private(set) var lockState: LockState
  package var promptAnswer: PromptAnswer = .approve
  /// Makes a copy of a locked item give `itemNotFound`, as several teams report.
  package var hidesLockedItems: Bool = false
  /// Visits matching items from the other end of their unspecified order.
  package var reversesOrder: Bool = false
  /// What the build's own clock said when it started, so that items' dates agree with `Date()`.
  package var launchTime: Double?
  let clockAtLaunch: UInt64
  /// The only defaults that can be read before the first unlock.
  var defaultsWrittenWhileSealed: Set<Slot> = []
  var fileLocks: [FileLock] = []
  /// What the call in progress has done so far.
  var outcome: CallOutcome = CallOutcome(StorageReply(.success))

  /// A device with no passcode is always unlocked, whatever `lockState` asks for.
  package init(store: Store, lockState: LockState = .unlocked) {
    self.store = store
    clockAtLaunch = store.clock
    self.lockState = store.hardware.hasPasscode ? lockState : .unlocked
  }

  package mutating func lock() {
    if lockState == .unlocked, store.hardware.hasPasscode { lockState = .locked }
  }

  package mutating func unlock() { lockState = .unlocked }

  package mutating func perform(
    _ call: StorageCall, as client: Client
  ) throws(UnsupportedCall) -> CallOutcome {
    outcome = CallOutcome(StorageReply(.success))
    do {
      if let value = try answer(call, as: client) { outcome.reply.value = value }
    } catch {
      switch error {
      case .status(let status): outcome.reply.status = status
      case .unsupported(let name): throw UnsupportedCall(name: name)
      }
    }
    outcome.reply.isProtectedDataAvailable = lockState == .unlocked
    return outcome
  }

  /// The one way in which a call changes the store, so that no change goes unreported.
  mutating func write(_ entry: Entry?, at slot: Slot) {
    outcome.changes.append(Change(slot: slot, old: store[slot], new: entry))
    store[slot] = entry
  }

  private mutating func answer(
    _ call: StorageCall, as client: Client
  ) throws(Refusal) -> StoredValue? {
    switch call {
    case .add(let attributes): return try add(attributes, as: client)
    case .copy(let query): return try copy(query, as: client)
    case .update(let query, let changes): try update(query, changes: changes, as: client)
    case .delete(let query): try delete(query, as: client)
    case .readDefault(let suite, let key):
      return try readDefault(key, in: client.domain(ofSuite: suite))
    case .writeDefault(let suite, let key, let value):
      try writeDefault(value, for: key, in: client.domain(ofSuite: suite))
    case .readDomain(let suite): return readDomain(client.domain(ofSuite: suite))
    case .replaceDomain(let suite, let values):
      try replaceDomain(client.domain(ofSuite: suite), with: values)
    case .readFile(let path): return try readFile(at: client.slot(of: path))
    case .writeFile(let path, let contents): try writeFile(contents, at: client.slot(of: path))
    case .moveFile(let path, let target):
      try moveFile(at: client.slot(of: path), to: client.slot(of: target))
    case .lockFile(let path, let isShared, _): try lockFile(path, isShared: isShared, as: client)
    case .unlockFile(let path): unlockFile(path, as: client)
    case .checkProtectedData, .awaitUnlock: break
    case .authenticate(let biometryOnly, let prompts):
      try evaluatePolicy(biometryOnly: biometryOnly, prompts: prompts)
    case .wrapEnclaveKey(let scalar, let control): return try wrapEnclaveKey(scalar, control)
    case .useEnclaveKey(let blob, let context): return try useEnclaveKey(blob, context: context)
    case .unsupported(let name): throw .unsupported(name)
    }
    return nil
  }
}
