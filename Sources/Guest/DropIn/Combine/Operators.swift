import Foundation

// Operators on the values of one publisher.
extension Publisher {
  public func compactMap<Value>(
    _ transform: @escaping (Output) -> Value?
  ) -> AnyPublisher<Value, Failure> {
    relaying { outlet in { transform($0).map(outlet.send) } }
  }

  public func map<Value>(_ transform: @escaping (Output) -> Value) -> AnyPublisher<Value, Failure> {
    compactMap { .some(transform($0)) }
  }

  public func filter(_ isIncluded: @escaping (Output) -> Bool) -> AnyPublisher<Output, Failure> {
    compactMap { isIncluded($0) ? .some($0) : .none }
  }

  public func replaceNil<Value>(with value: Value) -> AnyPublisher<Value, Failure>
  where Output == Value? {
    map { $0 ?? value }
  }

  public func ignoreOutput() -> AnyPublisher<Never, Failure> { compactMap { _ in nil } }

  public func first(
    where predicate: @escaping (Output) -> Bool = { _ in true }
  ) -> AnyPublisher<Output, Failure> {
    filter(predicate).prefix(1)
  }

  public func prefix(_ count: Int) -> AnyPublisher<Output, Failure> {
    relaying { outlet in
      var left = count
      if left <= 0 { outlet.end(.finished) }
      return { value in
        left -= 1
        if left >= 0 { outlet.send(value) }
        if left <= 0 { outlet.end(.finished) }
      }
    }
  }

  public func dropFirst(_ count: Int = 1) -> AnyPublisher<Output, Failure> {
    relaying { outlet in
      var left = count
      return { value in
        left -= 1
        if left < 0 { outlet.send(value) }
      }
    }
  }

  public func removeDuplicates() -> AnyPublisher<Output, Failure> where Output: Equatable {
    removeDuplicates(by: ==)
  }

  public func removeDuplicates(
    by isSame: @escaping (Output, Output) -> Bool
  ) -> AnyPublisher<Output, Failure> {
    relaying { outlet in
      var last: Output?
      return { value in
        if let last, isSame(last, value) { return }
        last = value
        outlet.send(value)
      }
    }
  }

  public func scan<Value>(
    _ initial: Value, _ next: @escaping (Value, Output) -> Value
  ) -> AnyPublisher<Value, Failure> {
    relaying { outlet in
      var total = initial
      return { value in
        total = next(total, value)
        outlet.send(total)
      }
    }
  }

  public func reduce<Value>(
    _ initial: Value, _ next: @escaping (Value, Output) -> Value
  ) -> AnyPublisher<Value, Failure> {
    AnyPublisher { outlet in
      var total = initial
      feed(outlet) { value in
        total = next(total, value)
      } end: { completion in
        if case .finished = completion { outlet.send(total) }
        outlet.end(completion)
      }
    }
  }

  public func collect() -> AnyPublisher<[Output], Failure> { reduce([]) { $0 + [$1] } }
  public func last() -> AnyPublisher<Output, Failure> { collect().compactMap(\.last) }

  public func allSatisfy(_ predicate: @escaping (Output) -> Bool) -> AnyPublisher<Bool, Failure> {
    first { !predicate($0) }.collect().map(\.isEmpty)
  }

  public func replaceEmpty(with value: Output) -> AnyPublisher<Output, Failure> {
    AnyPublisher { outlet in
      var isEmpty = true
      feed(outlet) { value in
        isEmpty = false
        outlet.send(value)
      } end: { completion in
        if isEmpty, case .finished = completion { outlet.send(value) }
        outlet.end(completion)
      }
    }
  }

  public func handleEvents(
    receiveSubscription: ((any Subscription) -> Void)? = nil,
    receiveOutput: ((Output) -> Void)? = nil,
    receiveCompletion: ((Subscribers.Completion<Failure>) -> Void)? = nil,
    receiveCancel: (() -> Void)? = nil
  ) -> AnyPublisher<Output, Failure> {
    AnyPublisher { outlet in
      var hasEnded = false
      receiveSubscription?(OpenSubscription(close: outlet.close))
      outlet.onClose { if !hasEnded { receiveCancel?() } }
      feed(outlet) { value in
        receiveOutput?(value)
        outlet.send(value)
      } end: { completion in
        hasEnded = true
        receiveCompletion?(completion)
        outlet.end(completion)
      }
    }
  }

  /// Subscribes on behalf of `outlet`, for as long as that is open.
  func feed<Value, OtherFailure>(
    _ outlet: Outlet<Value, OtherFailure>, value: @escaping (Output) -> Void,
    end: @escaping (Subscribers.Completion<Failure>) -> Void
  ) {
    if outlet.isOpen { deliver(to: outlet.feeder(value: value, end: end)) }
  }

  /// Passes values through a handler that is made afresh for each subscription.
  func relaying<Value>(
    _ makeHandler: @escaping (Outlet<Value, Failure>) -> (Output) -> Void
  ) -> AnyPublisher<Value, Failure> {
    AnyPublisher { outlet in feed(outlet, value: makeHandler(outlet), end: outlet.end) }
  }
}

private struct OpenSubscription: Subscription {
  let close: () -> Void

  func cancel() { close() }
}
