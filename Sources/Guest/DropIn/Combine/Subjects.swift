import Foundation

public final class PassthroughSubject<Output, Failure: Error>: Publisher {
  public typealias Receiver = AnyPublisher<Output, Failure>.Receiver

  private let lock: NSLock = NSLock()
  private var receivers: [(token: NSObject, receive: Receiver)] = []
  fileprivate private(set) var completion: Subscribers.Completion<Failure>?

  public init() {}

  public func send(_ value: Output) {
    for receiver in lock.withLock({ receivers }) { receiver.receive(.value(value)) }
  }

  public func send() where Output == Void { send(()) }

  public func send(completion: Subscribers.Completion<Failure>) {
    let last = lock.withLock {
      defer { receivers = [] }
      self.completion = self.completion ?? completion
      return receivers
    }
    for receiver in last { receiver.receive(.end(completion)) }
  }

  public func deliver(to receive: @escaping Receiver) -> () -> Void {
    let token = NSObject()
    let ended = lock.withLock {
      if completion == nil { receivers.append((token, receive)) }
      return completion
    }
    if let ended { receive(.end(ended)) }
    return {
      // Releasing a receiver can cancel another, so it happens outside the lock.
      _ = self.lock.withLock {
        self.receivers.firstIndex { $0.token === token }.map { self.receivers.remove(at: $0) }
      }
    }
  }
}

public final class CurrentValueSubject<Output, Failure: Error>: Publisher {
  private let changes: PassthroughSubject<Output, Failure> = PassthroughSubject()

  public var value: Output { didSet { changes.send(value) } }

  public init(_ value: Output) { self.value = value }

  public func send(_ value: Output) { self.value = value }
  public func send(completion: Subscribers.Completion<Failure>) {
    changes.send(completion: completion)
  }

  public func deliver(to receive: @escaping AnyPublisher<Output, Failure>.Receiver) -> () -> Void {
    let stop = changes.deliver(to: receive)
    if changes.completion == nil { receive(.value(value)) }
    return stop
  }
}

public struct Just<Output>: Publisher {
  public let output: Output

  public init(_ output: Output) { self.output = output }

  public func deliver(to receive: @escaping (PublishedEvent<Output, Never>) -> Void) -> () -> Void {
    receive(.value(output))
    receive(.end(.finished))
    return {}
  }
}
