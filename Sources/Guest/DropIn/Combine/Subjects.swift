import Foundation

public protocol Subject<Output, Failure>: AnyObject, Publisher {
  func send(_ value: Output)
  func send(completion: Subscribers.Completion<Failure>)
}

extension Subject where Output == Void {
  public func send() { send(()) }
}

public final class PassthroughSubject<Output, Failure: Error>: Subject {
  private let lock: NSLock = NSLock()
  private var outlets: [Outlet<Output, Failure>] = []
  fileprivate private(set) var completion: Subscribers.Completion<Failure>?

  public init() {}

  /// A subscriber that is not ready for the value misses it.
  public func send(_ value: Output) {
    for outlet in lock.withLock({ outlets }) where !outlet.isPaused { outlet.send(value) }
  }

  public func send(completion: Subscribers.Completion<Failure>) {
    let last = lock.withLock {
      defer { outlets = [] }
      self.completion = self.completion ?? completion
      return outlets
    }
    for outlet in last { outlet.end(completion) }
  }

  public func deliver(to outlet: Outlet<Output, Failure>) {
    let ended = lock.withLock {
      if completion == nil { outlets.append(outlet) }
      return completion
    }
    if let ended { return outlet.end(ended) }
    outlet.onClose { self.lock.withLock { self.outlets.removeAll { $0 === outlet } } }
  }
}

public final class CurrentValueSubject<Output, Failure: Error>: Subject {
  private let changes: PassthroughSubject<Output, Failure> = PassthroughSubject()

  public var value: Output { didSet { changes.send(value) } }

  public init(_ value: Output) { self.value = value }

  public func send(_ value: Output) { self.value = value }
  public func send(completion: Subscribers.Completion<Failure>) {
    changes.send(completion: completion)
  }

  /// A subscriber that is not ready for a value gets the latest one when it is.
  public func deliver(to outlet: Outlet<Output, Failure>) {
    var isBehind = false
    func offer(_ value: Output) {
      guard outlet.isPaused else { return outlet.send(value) }
      guard !isBehind else { return }
      isBehind = true
      outlet.onResume {
        isBehind = false
        outlet.send(self.value)
      }
    }
    let listener = Outlet(value: offer, end: outlet.end)
    outlet.onClose(listener.close)
    changes.deliver(to: listener)
    if changes.completion == nil { offer(value) }
  }
}

/// Does its work once, when it is made, and gives every subscriber that result.
public final class Future<Output, Failure: Error>: Publisher {
  public typealias Promise = (Result<Output, Failure>) -> Void

  private let lock: NSLock = NSLock()
  private var result: Result<Output, Failure>?
  private var waiting: [(Result<Output, Failure>) -> Void] = []

  public init(_ attemptToFulfill: @escaping (@escaping Promise) -> Void) {
    attemptToFulfill(fulfill)
  }

  public func deliver(to outlet: Outlet<Output, Failure>) { whenFulfilled(outlet.settle) }

  @_disfavoredOverload public var value: Output {
    get async throws {
      try await withCheckedThrowingContinuation { waiter in
        whenFulfilled { waiter.resume(with: $0) }
      }
    }
  }

  private func fulfill(_ result: Result<Output, Failure>) {
    let due = lock.withLock {
      defer { waiting = [] }
      self.result = self.result ?? result
      return waiting
    }
    for receive in due { receive(result) }
  }

  private func whenFulfilled(_ receive: @escaping (Result<Output, Failure>) -> Void) {
    let known = lock.withLock {
      if result == nil { waiting.append(receive) }
      return result
    }
    if let known { receive(known) }
  }
}

extension Future where Failure == Never {
  public var value: Output {
    get async {
      await withCheckedContinuation { waiter in whenFulfilled { waiter.resume(with: $0) } }
    }
  }
}
