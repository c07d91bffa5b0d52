import Basics
import Foundation
import Synchronization

/// A private folder that is removed on deinit and on Ctrl-C, or by a later run if this one is killed.
package final class TemporaryFolder: Sendable {
  /// Absolute, with links resolved.
  package let path: String
  /// Locked while the folder is in use. The system lets go of it however the process ends.
  private let claim: Descriptor

  /// Names the machine, since a lock may not be seen from another that shares the disk.
  private static let prefix: String = {
    var name = [CChar](repeating: 0, count: 256)
    gethostname(&name, name.count - 1)
    var hash = StableHash()
    hash.add(name.map { UInt8(truncatingIfNeeded: $0) })
    return "keydrill-on-\(hash.shortHex)-"
  }()
  private static let sweptParents: Mutex<Set<String>> = Mutex([])

  package init(in parent: String = NSTemporaryDirectory()) throws {
    let home = Paths.resolved(parent) ?? parent
    if Self.sweptParents.withLock({ $0.insert(home).inserted }) { Self.removeAbandoned(in: home) }
    // Another run's sweep can take a folder in the moment before it is claimed.
    for _ in 0..<10 {
      let path = Paths.join(home, Self.prefix + UUID().uuidString)
      try Interrupts.track(path: path) {
        guard mkdir(path, 0o700) == 0 else { throw SystemError("make a folder in \(parent)") }
      }
      if let claim = try? Descriptor(opening: path, flags: O_RDONLY) {
        while flock(claim.number, LOCK_SH) != 0 && errno == EINTR {}
        if Paths.exists(path) {
          (self.path, self.claim) = (path, claim)
          return
        }
      }
      rmdir(path)
      Interrupts.forget(path: path)
    }
    throw SystemError("make a folder in \(parent)")
  }

  deinit { remove() }

  package func remove() {
    try? FileManager.default.removeItem(atPath: path)
    Interrupts.forget(path: path)
  }

  /// Removes this user's folders whose runs were killed, or crashed.
  static func removeAbandoned(in parent: String) {
    let names = (try? FileManager.default.contentsOfDirectory(atPath: parent)) ?? []
    for name in names where name.hasPrefix(prefix) {
      let path = Paths.join(parent, name)
      var info = stat()
      guard let folder = try? Descriptor(opening: path, flags: O_RDONLY | O_DIRECTORY | O_NOFOLLOW),
        fstat(folder.number, &info) == 0, info.st_uid == geteuid(),
        flock(folder.number, LOCK_EX | LOCK_NB) == 0
      else { continue }
      withExtendedLifetime(folder) { try? FileManager.default.removeItem(atPath: path) }
    }
  }
}
