import Foundation

public struct OSAllocatedUnfairLock<State>: @unchecked Sendable {
  private final class Storage {
    let lock: NSLock = NSLock()
    var state: State

    init(_ state: State) { self.state = state }
  }

  private let storage: Storage

  public init(uncheckedState initialState: State) { storage = Storage(initialState) }
  public init(initialState: State) { storage = Storage(initialState) }

  public func withLock<Value>(_ body: (inout State) throws -> Value) rethrows -> Value {
    try withLockUnchecked(body)
  }

  public func withLockUnchecked<Value>(_ body: (inout State) throws -> Value) rethrows -> Value {
    try storage.lock.withLock { try body(&storage.state) }
  }

  public func withLockIfAvailable<Value>(_ body: (inout State) throws -> Value) rethrows -> Value? {
    guard storage.lock.try() else { return nil }
    defer { storage.lock.unlock() }
    return try body(&storage.state)
  }
}

extension OSAllocatedUnfairLock where State == Void {
  public init() { self.init(initialState: ()) }

  public func lock() { storage.lock.lock() }
  public func unlock() { storage.lock.unlock() }
  public func lockIfAvailable() -> Bool { storage.lock.try() }

  public func withLock<Value>(_ body: () throws -> Value) rethrows -> Value {
    try storage.lock.withLock(body)
  }

  public func withLockUnchecked<Value>(_ body: () throws -> Value) rethrows -> Value {
    try storage.lock.withLock(body)
  }
}
