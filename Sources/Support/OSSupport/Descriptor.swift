import Foundation
import Synchronization

/// An open file descriptor. It is closed on deinit, and no child inherits it unasked.
package final class Descriptor: Sendable {
  package let number: Int32

  /// Held while a descriptor is not yet close-on-exec, and while a child starts.
  static let inheritance: Mutex<Void> = Mutex(())

  /// Takes over a descriptor that is open.
  init(_ number: Int32) {
    // Above the numbers that a child is given, so that handing one over cannot overwrite another.
    let moved = fcntl(number, F_DUPFD_CLOEXEC, 10)
    if moved >= 0 { close(number) }
    self.number = moved >= 0 ? moved : number
  }

  package convenience init(opening path: String, flags: Int32, mode: mode_t = 0o666) throws {
    let number = open(path, flags | O_CLOEXEC, mode)
    guard number >= 0 else { throw SystemError("open \(path)") }
    self.init(number)
  }

  deinit { close(number) }

  package static func makePipe() throws -> (reader: Descriptor, writer: Descriptor) {
    try makePair("make a pipe") { pipe($0) }
  }

  package static func makeSocketPair() throws -> (Descriptor, Descriptor) {
    #if canImport(Glibc)
      let type = Int32(SOCK_STREAM.rawValue)
    #else
      let type = SOCK_STREAM
    #endif
    return try makePair("make a socket pair") { socketpair(AF_UNIX, type, 0, $0) }
  }

  private static func makePair(
    _ action: String, _ make: (UnsafeMutablePointer<Int32>) -> Int32
  ) throws -> (Descriptor, Descriptor) {
    try inheritance.withLock { _ in
      var numbers: [Int32] = [0, 0]
      guard make(&numbers) == 0 else { throw SystemError(action) }
      return (Descriptor(numbers[0]), Descriptor(numbers[1]))
    }
  }

  package func makeNonblocking() {
    _ = fcntl(number, F_SETFL, fcntl(number, F_GETFL) | O_NONBLOCK)
  }

  /// Makes reads block again after an `O_NONBLOCK` open, and says whether this is a pipe.
  ///
  /// A plain open of a named pipe waits for a writer for ever. This waits a moment, after which a
  /// pipe that has none reads as empty.
  func awaitWriter() -> Bool {
    var info = stat()
    let isPipe = fstat(number, &info) == 0 && info.st_mode & S_IFMT == S_IFIFO
    var watched = pollfd(fd: number, events: Int16(POLLIN), revents: 0)
    if isPipe { poll(&watched, 1, 1000) }
    _ = fcntl(number, F_SETFL, fcntl(number, F_GETFL) & ~O_NONBLOCK)
    return isPipe
  }

  /// Appends what one read gives. Returns the count: 0 at the end, and -1 with `errno` set.
  package func read(into bytes: inout [UInt8]) -> Int {
    withUnsafeTemporaryAllocation(byteCount: 1 << 16, alignment: 1) { buffer in
      var count: Int
      repeat {
        count = Foundation.read(number, buffer.baseAddress, buffer.count)
      } while count < 0 && errno == EINTR
      if count > 0 { bytes.append(contentsOf: UnsafeRawBufferPointer(rebasing: buffer[..<count])) }
      return count
    }
  }

  /// Sends on a socket. Returns the count, or -1; a closed peer raises no signal.
  package func send(_ bytes: ArraySlice<UInt8>) -> Int {
    bytes.withUnsafeBytes { Foundation.send(number, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) }
  }
}
