import Foundation

/// Writes a file so that a reader, or Ctrl-C, meets all of it or none.
package enum AtomicFile {
  /// Makes the folders above `path`. Throws `SystemError`.
  package static func write(_ data: Data, to path: String) throws {
    let path = Paths.resolved(path) ?? path
    let folder = Paths.parent(of: path)
    try? FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
    let draft = Paths.join(folder, ".keydrill-\(UUID().uuidString)")
    let number = try Interrupts.track(path: draft) {
      let number = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
      guard number >= 0 else { throw SystemError("write \(path)") }
      return number
    }
    defer {
      close(number)
      unlink(draft)
      Interrupts.forget(path: draft)
    }
    var rest = data[...]
    while !rest.isEmpty {
      let count = rest.withUnsafeBytes { Foundation.write(number, $0.baseAddress, $0.count) }
      guard count >= 0 || errno == EINTR else { throw SystemError("write \(path)") }
      rest = rest.dropFirst(max(count, 0))
    }
    guard rename(draft, path) == 0 else { throw SystemError("write \(path)") }
  }
}
