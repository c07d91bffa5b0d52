import Wire

/// Folders, and the attributes of folders and files.
extension Device {
  mutating func manageFile(
    at slot: Slot, _ operation: FileOperation, as client: Client
  ) throws(Refusal) -> StoredValue? {
    let before = store.files
    defer { outcome.changedFileTree = store.files != before }
    switch operation {
    case .create(let isExclusive, let protection):
      if store.values[slot] == nil {
        try writeFile(SecretBytes([]), at: slot, how: .inPlace(protection), as: client)
      } else if isExclusive {
        throw .status(.duplicateItem)
      } else {
        try openFile(at: slot, as: client)
      }
    case .openForWriting: try openFile(at: slot, as: client)
    case .lookUp:
      guard store.values[slot] != nil || store.files.folders.contains(slot) else {
        throw .status(.itemNotFound)
      }
    case .makeFolder: store.files.addFolder(slot)
    case .removeFolder: if contents(of: slot).isEmpty { store.files.remove(slot) }
    case .protect(let protection):
      // A change of class needs the file's key, and the key of the new class.
      if store.values[slot] != nil {
        try openFile(at: slot, as: client)
        guard protection != .complete || lockState == .unlocked else {
          throw .status(.interactionNotAllowed)
        }
      }
      changeAttributes(at: slot) { $0.chosenProtection = protection }
    case .excludeFromBackup(let isExcluded):
      changeAttributes(at: slot) { $0.isExcludedFromBackup = isExcluded }
    case .readProtection: return .text(store.files[slot].protection.rawValue)
    case .readBackupExclusion: return .bool(store.files[slot].isExcludedFromBackup)
    }
    return nil
  }

  /// One rename, so no crash can leave the folder in two places.
  mutating func moveFolder(at source: Slot, to target: Slot) throws(Refusal) {
    let inside = contents(of: source)
    guard !inside.isEmpty || source.isStandardFolder || store.files.folders.contains(source) else {
      throw .status(.itemNotFound)
    }
    guard store.values[target] == nil, contents(of: target).isEmpty else {
      throw .status(.duplicateItem)
    }
    guard !target.isInside(source) else { throw .status(.param) }
    let before = store.files
    let folders = [source] + inside.filter(before.folders.contains)
    for folder in folders {
      store.files.changeFolder(folder.following(source, to: target), to: before[folder])
    }
    for file in inside where store.values[file] != nil {
      try moveFile(at: file, to: file.following(source, to: target), replaces: false)
    }
    for folder in store.files.folders where folder == source || folder.isInside(source) {
      store.files.remove(folder)
    }
    outcome.changedFileTree = true
  }

  /// Every file and folder below `folder`, in the order of their paths.
  private func contents(of folder: Slot) -> [Slot] {
    func path(_ slot: Slot) -> String {
      if case .file(_, let path) = slot { path } else { "" }
    }
    return store.files.folders.union(store.values.keys).filter { $0.isInside(folder) }
      .sorted { path($0) < path($1) }
  }

  private mutating func changeAttributes(at slot: Slot, by change: (inout FileAttributes) -> Void) {
    var attributes = store.files[slot]
    change(&attributes)
    if store.values[slot] == nil {
      store.files.changeFolder(slot, to: attributes)
    } else {
      store.files[slot] = attributes
    }
  }
}
