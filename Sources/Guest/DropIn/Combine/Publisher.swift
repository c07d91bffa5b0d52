import Foundation

/// Combine's publishers, as `sink`, `assign` and `values` see them. An app cannot write its own.
public protocol Publisher<Output, Failure> {
  associatedtype Output
  associatedtype Failure: Error

  func deliver(to outlet: Outlet<Output, Failure>)
}

public enum Subscribers {
  public enum Completion<Failure: Error> {
    case finished
    case failure(Failure)
  }

  public struct Demand: Equatable, Sendable {
    public let max: Int?

    public static let unlimited: Demand = Demand(max: nil)

    public static func max(_ count: Int) -> Demand { Demand(max: count) }
  }
}

extension Subscribers.Completion: Equatable where Failure: Equatable {}
extension Subscribers.Completion: Sendable {}

public struct AnyPublisher<Output, Failure: Error>: Publisher {
  let start: (Outlet<Output, Failure>) -> Void

  init(start: @escaping (Outlet<Output, Failure>) -> Void) { self.start = start }

  public init(_ publisher: some Publisher<Output, Failure>) { start = publisher.deliver }

  public func deliver(to outlet: Outlet<Output, Failure>) { start(outlet) }
}

public protocol Cancellable {
  func cancel()
}

public protocol Subscription: Cancellable {}

extension Cancellable {
  public func store(in set: inout Set<AnyCancellable>) { set.insert(held) }
  public func store(in array: inout [AnyCancellable]) { array.append(held) }

  private var held: AnyCancellable { self as? AnyCancellable ?? AnyCancellable(self) }
}

/// Cancels when released. Code that forgets to keep one never hears of the unlock, as on a device.
public final class AnyCancellable: Cancellable, Hashable {
  private var stop: (() -> Void)?

  public init(_ cancel: @escaping () -> Void) { stop = cancel }
  public init(_ canceller: some Cancellable) { stop = canceller.cancel }

  deinit { stop?() }

  public func cancel() {
    let stop = stop
    self.stop = nil
    stop?()
  }

  public static func == (lhs: AnyCancellable, rhs: AnyCancellable) -> Bool { lhs === rhs }
  public func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

extension Publisher {
  public func eraseToAnyPublisher() -> AnyPublisher<Output, Failure> { AnyPublisher(self) }

  public func sink(
    receiveCompletion: @escaping (Subscribers.Completion<Failure>) -> Void,
    receiveValue: @escaping (Output) -> Void
  ) -> AnyCancellable {
    let outlet = Outlet(value: receiveValue, end: receiveCompletion)
    deliver(to: outlet)
    return AnyCancellable(outlet.close)
  }

  @_disfavoredOverload public var values: AsyncThrowingStream<Output, any Error> {
    AsyncThrowingStream { stream in
      let subscription = sink { completion in
        switch completion {
        case .finished: stream.finish()
        case .failure(let error): stream.finish(throwing: error)
        }
      } receiveValue: {
        stream.yield($0)
      }
      stream.onTermination = { _ in subscription.cancel() }
    }
  }
}

extension Publisher where Failure == Never {
  public func sink(receiveValue: @escaping (Output) -> Void) -> AnyCancellable {
    sink(receiveCompletion: { _ in }, receiveValue: receiveValue)
  }

  public func assign<Root>(
    to keyPath: ReferenceWritableKeyPath<Root, Output>, on object: Root
  ) -> AnyCancellable {
    sink { object[keyPath: keyPath] = $0 }
  }

  public var values: AsyncStream<Output> {
    AsyncStream { stream in
      let subscription = sink { _ in
        stream.finish()
      } receiveValue: {
        stream.yield($0)
      }
      stream.onTermination = { _ in subscription.cancel() }
    }
  }
}
