import Foundation
import Wire

/// The drop-in's one door to keydrill, which owns the device and the trace.
package enum Runner {
  /// Set once, before the app's code runs.
  nonisolated(unsafe) package static var connection: (any RunnerConnection)?

  /// Called on the main queue when a reply shows a new lock state.
  nonisolated(unsafe) package static var onLockChange: ((_ isAvailable: Bool) -> Void)?

  /// The lock state that the launch began with, or that the last reply showed.
  nonisolated(unsafe) package static var isProtectedDataAvailable: Bool = true

  /// Whether the device has been locked ever since the launch began, as it is after a reboot.
  package static var hasAlwaysBeenLocked: Bool { !isProtectedDataAvailable && !hasLockChanged }

  nonisolated(unsafe) private static var hasLockChanged: Bool = false

  /// Called when a reply shows that another process has changed the app groups' files.
  nonisolated(unsafe) package static var onSharedFiles: ((FileListing) -> Void)?

  private static let lock: NSRecursiveLock = NSRecursiveLock()

  /// Makes one call and waits for its reply. Any thread may do so.
  @discardableResult package static func send(_ call: StorageCall) -> StorageReply {
    connected.willSend()
    defer { connected.didSend() }
    lock.lock()
    defer { lock.unlock() }
    let reply = connected.send(call)
    if let files = reply.sharedFiles { onSharedFiles?(files) }
    let isAvailable = reply.isProtectedDataAvailable
    if isAvailable != isProtectedDataAvailable {
      isProtectedDataAvailable = isAvailable
      hasLockChanged = true
      if onLockChange != nil { DispatchQueue.main.async { onLockChange?(isAvailable) } }
    }
    return reply
  }

  /// Reports text that the app logged in the clear.
  package static func log(_ text: String) {
    connected.log(text)
  }

  /// Ends the run with no verdict, naming the API that the model does not cover.
  package static func unsupported(_ name: String) -> Never {
    send(.unsupported(name))
    fatalError("keydrill does not model \(name)")
  }

  /// Fills a buffer with bytes that follow the launch's seed.
  package static func fillRandom(_ buffer: UnsafeMutableRawBufferPointer) {
    connected.fillRandom(buffer)
  }

  /// The container of an app group, or nil when the build is not in that group.
  package static func containerURL(group: String) -> URL? {
    connected.containerURL(group: group)
  }

  private static var connected: any RunnerConnection {
    guard let connection else { fatalError("the drop-in runs only under keydrill") }
    return connection
  }
}

/// What carries the drop-in's requests: a socket in a launch, or a model in a test.
package protocol RunnerConnection {
  func send(_ call: StorageCall) -> StorageReply
  /// Around each call, at moments when another thread may safely make one.
  func willSend()
  func didSend()
  func log(_ text: String)
  func fillRandom(_ buffer: UnsafeMutableRawBufferPointer)
  func containerURL(group: String) -> URL?
}

extension RunnerConnection {
  package func willSend() {}
  package func didSend() {}
}
