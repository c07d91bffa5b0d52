import Wire

extension FileProtection {
  fileprivate func allowsOpening(in state: LockState) -> Bool {
    switch self {
    case .unprotected: true
    case .untilFirstUnlock: state != .beforeFirstUnlock
    case .completeUnlessOpen, .complete: state == .unlocked
    }
  }

  /// For a new file, or one that is open already.
  fileprivate func allowsWriting(in state: LockState) -> Bool {
    self == .completeUnlessOpen || allowsOpening(in: state)
  }
}

/// A protection class guards a file's contents. Its name can be moved or removed in any lock state.
extension Device {
  mutating func readFile(at slot: Slot, as client: Client) throws(Refusal) -> StoredValue? {
    try openFile(at: slot, as: client)
    outcome.returned = [slot]
    return store.values[slot]
  }

  mutating func openFile(at slot: Slot, as client: Client) throws(Refusal) {
    guard store.values[slot] != nil else { throw .status(.itemNotFound) }
    guard store.files[slot].protection.allowsOpening(in: lockState) else {
      throw .status(.interactionNotAllowed)
    }
    fileLocks.noteOpening(of: slot, by: client)
  }

  mutating func writeFile(
    _ contents: SecretBytes, at slot: Slot, how: FileWriting, as client: Client
  ) throws(Refusal) {
    let attributes = try attributes(afterWriting: slot, how: how, as: client)
    guard how == .unwatched || attributes.protection.allowsWriting(in: lockState) else {
      throw .status(.interactionNotAllowed)
    }
    if needsSpace(for: contents, at: slot, how: how) {
      guard !isDiskFull else { throw .status(.diskFull) }
      outcome.usedDiskSpace = true
    }
    if case .atomic = how { fileLocks.noteReplacement(of: slot) }
    if case .inPlace = how { fileLocks.noteOpening(of: slot, by: client) }
    store.files.addFolder(slot.folder)
    write(.value(.data(contents)), at: slot)
    store.files[slot] = attributes
  }

  mutating func removeFile(at slot: Slot) throws(Refusal) {
    guard store.values[slot] != nil else { throw .status(.itemNotFound) }
    store.files.addFolder(slot.folder)
    write(nil, at: slot)
    fileLocks.noteReplacement(of: slot)
  }

  mutating func moveFile(at source: Slot, to target: Slot, replaces: Bool) throws(Refusal) {
    guard let entry = store[source] else { return try moveFolder(at: source, to: target) }
    guard replaces || store.values[target] == nil else { throw .status(.duplicateItem) }
    let attributes = store.files[source]
    try removeFile(at: source)
    store.files.addFolder(target.folder)
    write(entry, at: target)
    store.files[target] = attributes
    fileLocks.noteReplacement(of: target)
  }

  private mutating func attributes(
    afterWriting slot: Slot, how: FileWriting, as client: Client
  ) throws(Refusal) -> FileAttributes {
    let exists = store.values[slot] != nil
    var ofNewFile = store.files.inheritedAttributes(at: slot)
    if ofNewFile.chosenProtection == nil, !slot.isInAppGroup {
      ofNewFile.chosenProtection = client.defaultFileProtection
    }
    var attributes = exists ? store.files[slot] : ofNewFile
    switch how {
    case .inPlace(let protection):
      if exists { try openFile(at: slot, as: client) }
      if let protection { attributes.chosenProtection = protection }
    case .atomic(let protection):
      attributes = ofNewFile
      if let protection { attributes.chosenProtection = protection }
    case .copy(let original): attributes = store.files[try client.slot(of: original)]
    case .toOpenFile, .unwatched: break
    }
    return attributes
  }

  /// Emptying or shortening a file takes no space, which is how a full disk destroys one.
  private func needsSpace(for contents: SecretBytes, at slot: Slot, how: FileWriting) -> Bool {
    switch how {
    case .inPlace, .atomic, .copy: !contents.exposed.isEmpty
    case .toOpenFile: !(store.values[slot]?.bytes?.exposed ?? []).starts(with: contents.exposed)
    case .unwatched: false
    }
  }
}
