import Wire

/// The holds that processes have on shared files. Each keeps the others out, and ends with its own.
struct FileLocks: Sendable {
  private struct Lock {
    let slot: Slot
    let holder: String
    let isShared: Bool
    /// Which of the files that have had this path it holds. Nil for a lock on the path itself.
    let generation: Int?
  }

  private var held: [Lock] = []
  /// How often each path has been given to another file.
  private var generations: [Slot: Int] = [:]
  /// By process, the generation at each path when it last opened it.
  private var opened: [String: [Slot: Int]] = [:]

  mutating func noteOpening(of slot: Slot, by client: Client) {
    if slot.isInAppGroup { opened[client.app, default: [:]][slot] = generations[slot] ?? 0 }
  }

  mutating func noteReplacement(of slot: Slot) {
    if slot.isInAppGroup { generations[slot, default: 0] += 1 }
  }

  func keepsOut(_ client: Client, of slot: Slot, isShared: Bool, on target: FileLockTarget) -> Bool
  {
    let wanted = generation(of: slot, for: client, on: target)
    return held.contains {
      $0.slot == slot && $0.generation == wanted && $0.holder != client.app
        && !($0.isShared && isShared)
    }
  }

  mutating func lock(
    _ slot: Slot, isShared: Bool, on target: FileLockTarget, as client: Client
  ) throws(Refusal) {
    guard !keepsOut(client, of: slot, isShared: isShared, on: target) else {
      throw .status(.interactionNotAllowed)
    }
    let generation = generation(of: slot, for: client, on: target)
    held.append(Lock(slot: slot, holder: client.app, isShared: isShared, generation: generation))
  }

  mutating func unlock(_ slot: Slot, as client: Client) {
    if let index = held.lastIndex(where: { $0.slot == slot && $0.holder == client.app }) {
      held.remove(at: index)
    }
  }

  mutating func releaseAll(of client: Client) { held.removeAll { $0.holder == client.app } }

  private func generation(of slot: Slot, for client: Client, on target: FileLockTarget) -> Int? {
    switch target {
    case .path: nil
    case .openFile: opened[client.app]?[slot] ?? generations[slot] ?? 0
    }
  }
}

extension Device {
  package mutating func releaseFileLocks(of client: Client) { fileLocks.releaseAll(of: client) }

  /// Whether `call` asks for a file lock that another process holds.
  package func isBlocked(_ call: StorageCall, for client: Client) -> Bool {
    guard case .lockFile(let file, let isShared, _, let target) = call,
      let slot = try? client.slot(of: file)
    else { return false }
    return fileLocks.keepsOut(client, of: slot, isShared: isShared, on: target)
  }
}
