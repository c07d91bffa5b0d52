import Foundation

/// Combine's publishers with unlimited demand, which is all that `sink` and `assign` ask for.
public protocol Publisher<Output, Failure> {
  associatedtype Output
  associatedtype Failure: Error

  /// Starts delivery, and gives the function that stops it.
  func deliver(to receive: @escaping (PublishedEvent<Output, Failure>) -> Void) -> () -> Void
}

public enum Subscribers {
  public enum Completion<Failure: Error> {
    case finished
    case failure(Failure)
  }
}

public enum PublishedEvent<Output, Failure: Error> {
  case value(Output)
  case end(Subscribers.Completion<Failure>)
}

public struct AnyPublisher<Output, Failure: Error>: Publisher {
  public typealias Receiver = (PublishedEvent<Output, Failure>) -> Void

  let start: (@escaping Receiver) -> () -> Void

  public func deliver(to receive: @escaping Receiver) -> () -> Void { start(receive) }
}

public protocol Cancellable {
  func cancel()
}

/// Cancels when released. Code that forgets to keep one never hears of the unlock, as on a device.
public final class AnyCancellable: Cancellable, Hashable {
  private var stop: (() -> Void)?

  public init(_ cancel: @escaping () -> Void) { stop = cancel }

  deinit { stop?() }

  public func cancel() {
    let stop = stop
    self.stop = nil
    stop?()
  }

  public func store(in set: inout Set<AnyCancellable>) { set.insert(self) }
  public func store(in array: inout [AnyCancellable]) { array.append(self) }

  public static func == (lhs: AnyCancellable, rhs: AnyCancellable) -> Bool { lhs === rhs }
  public func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

extension Publisher {
  public func eraseToAnyPublisher() -> AnyPublisher<Output, Failure> {
    AnyPublisher(start: deliver)
  }

  public func sink(
    receiveCompletion: @escaping (Subscribers.Completion<Failure>) -> Void,
    receiveValue: @escaping (Output) -> Void
  ) -> AnyCancellable {
    // An event may already be on its way through a queue when the subscription ends.
    var isOpen = true
    let stop = deliver { event in
      guard isOpen else { return }
      switch event {
      case .value(let value): receiveValue(value)
      case .end(let completion):
        isOpen = false
        receiveCompletion(completion)
      }
    }
    return AnyCancellable {
      isOpen = false
      stop()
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

extension NotificationCenter {
  public func publisher(
    for name: Notification.Name, object: AnyObject? = nil
  ) -> AnyPublisher<Notification, Never> {
    AnyPublisher { receive in
      let observer = self.addObserver(forName: name, object: object, queue: nil) {
        receive(.value($0))
      }
      return { self.removeObserver(observer) }
    }
  }
}
