import Wire

/// A process's hold on a shared file, which keeps other processes out and ends with the process.
struct FileLock: Sendable {
  let file: FilePath
  let holder: String
  let isShared: Bool
}

extension Device {
  package mutating func releaseFileLocks(of client: Client) {
    fileLocks.removeAll { $0.holder == client.app }
  }

  mutating func lockFile(_ file: FilePath, isShared: Bool, as client: Client) throws(Refusal) {
    guard !isLocked(file, against: client, isShared: isShared) else {
      throw .status(.interactionNotAllowed)
    }
    fileLocks.append(FileLock(file: file, holder: client.app, isShared: isShared))
  }

  mutating func unlockFile(_ file: FilePath, as client: Client) {
    if let index = fileLocks.lastIndex(where: { $0.file == file && $0.holder == client.app }) {
      fileLocks.remove(at: index)
    }
  }

  package func isLocked(_ file: FilePath, against client: Client, isShared: Bool) -> Bool {
    fileLocks.contains { $0.file == file && $0.holder != client.app && !($0.isShared && isShared) }
  }
}
