import Foundation

public enum Publishers {}

public struct Deferred<DeferredPublisher: Publisher>: Publisher {
  public typealias Output = DeferredPublisher.Output
  public typealias Failure = DeferredPublisher.Failure

  public let createPublisher: () -> DeferredPublisher

  public init(createPublisher: @escaping () -> DeferredPublisher) {
    self.createPublisher = createPublisher
  }

  public func deliver(to outlet: Outlet<Output, Failure>) { createPublisher().deliver(to: outlet) }
}

public struct Empty<Output, Failure: Error>: Publisher {
  public let completeImmediately: Bool

  public init(
    completeImmediately: Bool = true, outputType: Output.Type = Output.self,
    failureType: Failure.Type = Failure.self
  ) {
    self.completeImmediately = completeImmediately
  }

  public func deliver(to outlet: Outlet<Output, Failure>) {
    if completeImmediately { outlet.end(.finished) }
  }
}

public struct Fail<Output, Failure: Error>: Publisher {
  public let error: Failure

  public init(error: Failure) { self.error = error }
  public init(outputType: Output.Type, failure: Failure) { error = failure }

  public func deliver(to outlet: Outlet<Output, Failure>) { outlet.end(.failure(error)) }
}

// As in Combine, `Just`, a result and a sequence apply `map` and its kin at once, and not for each
// subscriber. So `retry` does not repeat that work.

public struct Just<Output>: Publisher {
  public let output: Output

  public init(_ output: Output) { self.output = output }

  public func deliver(to outlet: Outlet<Output, Never>) { outlet.settle(.success(output)) }

  public func map<Value>(_ transform: (Output) -> Value) -> Just<Value> {
    Just<Value>(transform(output))
  }

  public func tryMap<Value>(
    _ transform: (Output) throws -> Value
  ) -> Result<Value, any Error>.Publisher {
    Result { try transform(output) }.publisher
  }

  public func setFailureType<NewFailure>(
    to failureType: NewFailure.Type
  ) -> Result<Output, NewFailure>.Publisher {
    Result.Publisher(output)
  }
}

/// Inside `Result`, the word `Publisher` means its own.
public typealias PublisherProtocol = Publisher

extension Result {
  public struct Publisher: PublisherProtocol {
    public typealias Output = Success

    public let result: Result

    public init(_ result: Result) { self.result = result }
    public init(_ output: Success) { result = .success(output) }
    public init(_ failure: Failure) { result = .failure(failure) }

    public func deliver(to outlet: Outlet<Success, Failure>) { outlet.settle(result) }

    public func map<Value>(_ transform: (Success) -> Value) -> Result<Value, Failure>.Publisher {
      result.map(transform).publisher
    }

    public func tryMap<Value>(
      _ transform: (Success) throws -> Value
    ) -> Result<Value, any Error>.Publisher {
      Result<Value, any Error> { try transform(result.get()) }.publisher
    }
  }

  public var publisher: Publisher { Publisher(self) }
}

extension Publishers {
  public struct Sequence<Elements: Swift.Sequence, Failure: Error>: Publisher {
    public typealias Output = Elements.Element

    public let sequence: Elements

    public init(sequence: Elements) { self.sequence = sequence }

    public func deliver(to outlet: Outlet<Output, Failure>) {
      var iterator = sequence.makeIterator()
      var next = iterator.next()
      func sendRest() {
        while outlet.isOpen, let element = next {
          guard !outlet.isPaused else { return outlet.onResume(sendRest) }
          next = iterator.next()
          outlet.send(element)
        }
        outlet.end(.finished)
      }
      sendRest()
    }

    public func map<Value>(_ transform: (Output) -> Value) -> Sequence<[Value], Failure> {
      Sequence<[Value], Failure>(sequence: sequence.map(transform))
    }

    public func compactMap<Value>(_ transform: (Output) -> Value?) -> Sequence<[Value], Failure> {
      Sequence<[Value], Failure>(sequence: sequence.compactMap(transform))
    }

    public func filter(_ isIncluded: (Output) -> Bool) -> Sequence<[Output], Failure> {
      Sequence<[Output], Failure>(sequence: sequence.filter(isIncluded))
    }
  }
}

extension Sequence {
  public var publisher: Publishers.Sequence<Self, Never> { Publishers.Sequence(sequence: self) }
}

extension Optional {
  public var publisher: Publishers.Sequence<[Wrapped], Never> { (map { [$0] } ?? []).publisher }
}
