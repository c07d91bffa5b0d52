import Foundation
import OSSupport

/// Listens on a free port of this machine, and tells whether anything has connected.
package final class LoopbackServer: Sendable {
  package let port: UInt16
  private let listener: Int32

  package init() throws {
    #if canImport(Glibc)
      let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
    #else
      let listener = socket(AF_INET, SOCK_STREAM, 0)
    #endif
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
    var size = socklen_t(MemoryLayout<sockaddr_in>.size)
    let isListening = withUnsafeMutableBytes(of: &address) { bytes in
      guard let name = bytes.bindMemory(to: sockaddr.self).baseAddress else { return false }
      return bind(listener, name, size) == 0 && listen(listener, 32) == 0
        && getsockname(listener, name, &size) == 0
    }
    guard isListening else { throw SystemError("listen on the loopback address") }
    self.listener = listener
    port = UInt16(bigEndian: address.sin_port)
  }

  deinit { close(listener) }

  package var wasReached: Bool {
    var watched = pollfd(fd: listener, events: Int16(POLLIN), revents: 0)
    return poll(&watched, 1, 0) > 0
  }
}
