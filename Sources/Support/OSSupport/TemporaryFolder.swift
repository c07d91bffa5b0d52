import Foundation

/// A private folder that is removed on deinit and on Ctrl-C.
package final class TemporaryFolder: Sendable {
  /// Absolute, with links resolved.
  package let path: String

  package init(in parent: String = NSTemporaryDirectory()) throws {
    let path = Paths.join(Paths.resolved(parent) ?? parent, "keydrill-\(UUID().uuidString)")
    try Interrupts.track(path: path) {
      guard mkdir(path, 0o700) == 0 else { throw SystemError("make a folder in \(parent)") }
    }
    self.path = path
  }

  deinit { remove() }

  package func remove() {
    try? FileManager.default.removeItem(atPath: path)
    Interrupts.forget(path: path)
  }
}
