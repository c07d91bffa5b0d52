import Wire

/// Files have the default protection: their contents need the first unlock, and their names do not.
extension Device {
  mutating func readFile(at slot: Slot) throws(Refusal) -> StoredValue {
    guard let contents = store.values[slot] else { throw .status(.itemNotFound) }
    guard lockState != .beforeFirstUnlock else { throw .status(.interactionNotAllowed) }
    outcome.returned = [slot]
    return contents
  }

  mutating func writeFile(_ contents: SecretBytes?, at slot: Slot) throws(Refusal) {
    if contents == nil {
      guard store.values[slot] != nil else { throw .status(.itemNotFound) }
    } else if lockState == .beforeFirstUnlock {
      throw .status(.interactionNotAllowed)
    }
    write(contents.map { .value(.data($0)) }, at: slot)
  }

  /// Like `FileManager.moveItem`, it does not replace a file.
  mutating func moveFile(at source: Slot, to target: Slot) throws(Refusal) {
    guard let entry = store[source] else { throw .status(.itemNotFound) }
    guard store.values[target] == nil else { throw .status(.duplicateItem) }
    write(nil, at: source)
    write(entry, at: target)
  }
}
