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
  /// Refuses every write of a file that takes space.
  package var isDiskFull: Bool = false
  /// Visits matching items from the other end of their unspecified order.
  package var reversesOrder: Bool = false
  /// What the build's own clock said when it started, so that items' dates agree with `Date()`.
  package var launchTime: Double?
  let clockAtLaunch: UInt64
  /// The only defaults that can be read in a sealed domain.
  var defaultsWrittenWhileSealed: Set<Slot> = []
  /// By process, the domains that it read before the first unlock.
  var domainsReadWhileSealed: [String: Set<String>] = [:]
  var fileLocks: FileLocks = FileLocks()
  /// The process whose changes to the app groups' files the other has yet to be shown.
  private var sharedFilesChangedBy: String?
  /// The persistent references that this launch has been given.
  private var givenReferences: Set<UInt64> = []
  /// Whether it has been locked ever since the launch began.
  package private(set) var hasAlwaysBeenLocked: Bool
  /// What the call in progress has done so far.
  var outcome: CallOutcome = CallOutcome(StorageReply(.success))

  /// A device with no passcode is always unlocked, whatever `lockState` asks for.
  package init(store: Store, lockState: LockState = .unlocked) {
    self.store = store
    clockAtLaunch = store.clock
    self.lockState = store.hardware.hasPasscode ? lockState : .unlocked
    hasAlwaysBeenLocked = self.lockState != .unlocked
  }

  package mutating func lock() {
    if lockState == .unlocked, store.hardware.hasPasscode { lockState = .locked }
  }

  package mutating func unlock() {
    lockState = .unlocked
    hasAlwaysBeenLocked = false
  }

  /// Lets every process see the defaults that it had found empty before the first unlock.
  package mutating func forgetSealedReads() { domainsReadWhileSealed = [:] }

  package mutating func perform(
    _ call: StorageCall, as client: Client
  ) throws(UnsupportedCall) -> CallOutcome {
    outcome = CallOutcome(StorageReply(.success))
    showSharedFiles(to: client)
    do {
      if let value = try answer(call, as: client) { outcome.reply.value = value }
    } catch {
      switch error {
      case .status(let status): outcome.reply.status = status
      case .unsupported(let name): throw UnsupportedCall(name: name)
      }
    }
    if call.isFileCall, outcome.changedStore { sharedFilesChangedBy = client.app }
    trackReferences(of: call)
    outcome.reply.isProtectedDataAvailable = lockState == .unlocked
    return outcome
  }

  /// The one way in which a call changes the store, so that no change goes unreported.
  mutating func write(_ entry: Entry?, at slot: Slot) {
    outcome.changes.append(Change(slot: slot, old: store[slot], new: entry))
    store[slot] = entry
  }

  /// A launch may have saved any reference that it was given before it wrote something.
  private mutating func trackReferences(of call: StorageCall) {
    if !givenReferences.isEmpty, outcome.changes.contains(where: { $0.new != nil }) {
      store.savedReferences.formUnion(givenReferences)
    }
    guard call.isKeychainCall, let value = outcome.reply.value else { return }
    givenReferences.formUnion(value.persistentReferenceNumbers)
  }

  /// Each process has its own copy of the files, which it looks at and lists with no call.
  private mutating func showSharedFiles(to client: Client) {
    guard let writer = sharedFilesChangedBy, writer != client.app else { return }
    sharedFilesChangedBy = nil
    let all = store.listing(for: client)
    outcome.reply.sharedFiles = FileListing(
      files: all.files.filter { $0.key.group != nil },
      folders: all.folders.filter { $0.group != nil })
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
      return try readDefault(key, in: client.domain(ofSuite: suite), as: client)
    case .writeDefault(let suite, let key, let value):
      try writeDefault(value, for: key, in: client.domain(ofSuite: suite), as: client)
    case .readDomain(let suite): return readDomain(client.domain(ofSuite: suite), as: client)
    case .replaceDomain(let suite, let values):
      try replaceDomain(client.domain(ofSuite: suite), with: values, as: client)
    case .readFile(let file): return try readFile(at: client.slot(of: file), as: client)
    case .writeFile(let file, nil, _): try removeFile(at: client.slot(of: file))
    case .writeFile(let file, let contents?, let how):
      try writeFile(contents, at: client.slot(of: file), how: how, as: client)
    case .moveFile(let file, let target, let replaces):
      try moveFile(at: client.slot(of: file), to: client.slot(of: target), replaces: replaces)
    case .manageFile(let file, let operation):
      return try manageFile(at: client.slot(of: file), operation, as: client)
    case .lockFile(let file, let isShared, _, let target):
      try fileLocks.lock(client.slot(of: file), isShared: isShared, on: target, as: client)
    case .unlockFile(let file): fileLocks.unlock(try client.slot(of: file), as: client)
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
