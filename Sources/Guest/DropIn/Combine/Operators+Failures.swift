import Foundation

// Operators that make, change or recover from a failure.
extension Publisher {
  public func tryCompactMap<Value>(
    _ transform: @escaping (Output) throws -> Value?
  ) -> AnyPublisher<Value, any Error> {
    mapError { $0 as any Error }.relaying { outlet in
      { value in
        do {
          try transform(value).map(outlet.send)
        } catch {
          outlet.end(.failure(error))
        }
      }
    }
  }

  public func tryMap<Value>(
    _ transform: @escaping (Output) throws -> Value
  ) -> AnyPublisher<Value, any Error> {
    tryCompactMap { .some(try transform($0)) }
  }

  public func tryFilter(
    _ isIncluded: @escaping (Output) throws -> Bool
  ) -> AnyPublisher<Output, any Error> {
    tryCompactMap { try isIncluded($0) ? .some($0) : .none }
  }

  public func `catch`<Other: Publisher>(
    _ handler: @escaping (Failure) -> Other
  ) -> AnyPublisher<Output, Other.Failure> where Other.Output == Output {
    AnyPublisher { outlet in
      feed(outlet, value: outlet.send) { completion in
        switch completion {
        case .finished: outlet.end(.finished)
        case .failure(let error): handler(error).feed(outlet, value: outlet.send, end: outlet.end)
        }
      }
    }
  }

  public func tryCatch<Other: Publisher>(
    _ handler: @escaping (Failure) throws -> Other
  ) -> AnyPublisher<Output, any Error> where Other.Output == Output {
    self.catch { failure -> AnyPublisher<Output, any Error> in
      do {
        return try handler(failure).mapError { $0 }
      } catch {
        return AnyPublisher(Fail(error: error))
      }
    }
  }

  public func mapError<NewFailure>(
    _ transform: @escaping (Failure) -> NewFailure
  ) -> AnyPublisher<Output, NewFailure> {
    self.catch { Fail(error: transform($0)) }
  }

  public func replaceError(with value: Output) -> AnyPublisher<Output, Never> {
    self.catch { _ in Just(value) }
  }

  public func assertNoFailure(_ prefix: String = "") -> AnyPublisher<Output, Never> {
    self.catch { error -> Empty<Output, Never> in fatalError("\(prefix)\(error)") }
  }

  public func retry(_ retries: Int) -> AnyPublisher<Output, Failure> {
    retries <= 0 ? AnyPublisher(self) : self.catch { _ in retry(retries - 1) }
  }

  public func setFailureType<NewFailure>(
    to failureType: NewFailure.Type
  ) -> AnyPublisher<Output, NewFailure> where Failure == Never {
    AnyPublisher { outlet in feed(outlet, value: outlet.send) { _ in outlet.end(.finished) } }
  }
}
