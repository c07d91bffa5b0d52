import Foundation

extension Publisher {
  public func compactMap<Value>(
    _ transform: @escaping (Output) -> Value?
  ) -> AnyPublisher<Value, Failure> {
    relaying { { value, receive in transform(value).map { receive(.value($0)) } } }
  }

  public func map<Value>(_ transform: @escaping (Output) -> Value) -> AnyPublisher<Value, Failure> {
    compactMap { .some(transform($0)) }
  }

  public func filter(_ isIncluded: @escaping (Output) -> Bool) -> AnyPublisher<Output, Failure> {
    compactMap { isIncluded($0) ? .some($0) : .none }
  }

  public func first(
    where predicate: @escaping (Output) -> Bool = { _ in true }
  ) -> AnyPublisher<Output, Failure> {
    filter(predicate).prefix(1)
  }

  public func prefix(_ count: Int) -> AnyPublisher<Output, Failure> {
    relaying {
      var left = count
      return { value, receive in
        left -= 1
        if left >= 0 { receive(.value(value)) }
        if left <= 0 { receive(.end(.finished)) }
      }
    }
  }

  public func dropFirst(_ count: Int = 1) -> AnyPublisher<Output, Failure> {
    relaying {
      var left = count
      return { value, receive in
        left -= 1
        if left < 0 { receive(.value(value)) }
      }
    }
  }

  public func removeDuplicates() -> AnyPublisher<Output, Failure> where Output: Equatable {
    relaying {
      var last: Output?
      return { value, receive in
        guard last != .some(value) else { return }
        last = value
        receive(.value(value))
      }
    }
  }

  public func prepend(_ values: Output...) -> AnyPublisher<Output, Failure> {
    AnyPublisher { receive in
      for value in values { receive(.value(value)) }
      return deliver(to: receive)
    }
  }

  public func receive(on scheduler: some Scheduler) -> AnyPublisher<Output, Failure> {
    AnyPublisher { receive in deliver { event in scheduler.schedule { receive(event) } } }
  }

  /// Passes values through a handler that is made afresh for each subscription.
  private func relaying<Value>(
    _ makeHandler: @escaping () -> (Output, AnyPublisher<Value, Failure>.Receiver) -> Void
  ) -> AnyPublisher<Value, Failure> {
    AnyPublisher { receive in
      let handle = makeHandler()
      return deliver { event in
        switch event {
        case .value(let value): handle(value, receive)
        case .end(let completion): receive(.end(completion))
        }
      }
    }
  }
}

public protocol Scheduler {
  func schedule(_ action: @escaping () -> Void)
}

extension DispatchQueue: Scheduler {
  public func schedule(_ action: @escaping () -> Void) {
    async(execute: DispatchWorkItem(block: action))
  }
}

extension RunLoop: Scheduler {
  public func schedule(_ action: @escaping () -> Void) {
    guard self === RunLoop.main else { Runner.unsupported("receive(on:) a background RunLoop") }
    DispatchQueue.main.schedule(action)
  }
}
