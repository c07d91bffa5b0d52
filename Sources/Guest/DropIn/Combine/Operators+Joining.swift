import Foundation

// Operators that join several publishers.
extension Publisher {
  public func flatMap<Inner: Publisher>(
    maxPublishers: Subscribers.Demand = .unlimited, _ transform: @escaping (Output) -> Inner
  ) -> AnyPublisher<Inner.Output, Failure> where Inner.Failure == Failure {
    AnyPublisher { outlet in
      Flattening(into: outlet, most: maxPublishers.max ?? .max).start(self, transform)
    }
  }

  public func flatMap<Inner: Publisher>(
    maxPublishers: Subscribers.Demand = .unlimited, _ transform: @escaping (Output) -> Inner
  ) -> AnyPublisher<Inner.Output, Inner.Failure> where Failure == Never {
    setFailureType(to: Inner.Failure.self).flatMap(maxPublishers: maxPublishers, transform)
  }

  public func flatMap<Inner: Publisher>(
    maxPublishers: Subscribers.Demand = .unlimited, _ transform: @escaping (Output) -> Inner
  ) -> AnyPublisher<Inner.Output, Failure> where Inner.Failure == Never {
    flatMap(maxPublishers: maxPublishers) { transform($0).setFailureType(to: Failure.self) }
  }

  public func flatMap<Inner: Publisher>(
    maxPublishers: Subscribers.Demand = .unlimited, _ transform: @escaping (Output) -> Inner
  ) -> AnyPublisher<Inner.Output, Never> where Failure == Never, Inner.Failure == Never {
    AnyPublisher { outlet in
      Flattening(into: outlet, most: maxPublishers.max ?? .max).start(self, transform)
    }
  }

  public func switchToLatest() -> AnyPublisher<Output.Output, Failure>
  where Output: Publisher, Output.Failure == Failure {
    AnyPublisher { outlet in
      var stopLatest: (() -> Void)?
      let stoppable = map { inner in
        AnyPublisher<Output.Output, Failure> { innerOutlet in
          let stopPrevious = stopLatest
          stopLatest = { innerOutlet.end(.finished) }
          stopPrevious?()
          inner.feed(innerOutlet, value: innerOutlet.send, end: innerOutlet.end)
        }
      }
      Flattening(into: outlet, most: .max).start(stoppable) { $0 }
    }
  }

  public func append(_ suffix: some Publisher<Output, Failure>) -> AnyPublisher<Output, Failure> {
    AnyPublisher { outlet in
      feed(outlet, value: outlet.send) { completion in
        guard case .finished = completion else { return outlet.end(completion) }
        suffix.feed(outlet, value: outlet.send, end: outlet.end)
      }
    }
  }

  public func append(_ values: Output...) -> AnyPublisher<Output, Failure> {
    append(Publishers.Sequence(sequence: values))
  }

  public func prepend(_ prefix: some Publisher<Output, Failure>) -> AnyPublisher<Output, Failure> {
    prefix.append(self)
  }

  public func prepend(_ values: Output...) -> AnyPublisher<Output, Failure> {
    prepend(Publishers.Sequence(sequence: values))
  }

  public func merge(with other: some Publisher<Output, Failure>) -> AnyPublisher<Output, Failure> {
    Publishers.MergeMany([AnyPublisher(self), AnyPublisher(other)])
  }

  public func combineLatest<Other: Publisher>(
    _ other: Other
  ) -> AnyPublisher<(Output, Other.Output), Failure> where Other.Failure == Failure {
    AnyPublisher { outlet in
      var latest: (own: Output?, other: Other.Output?)
      map { latest.own = $0 }.merge(with: other.map { latest.other = $0 }).feed(
        outlet,
        value: { if case (let own?, let other?) = latest { outlet.send((own, other)) } },
        end: outlet.end)
    }
  }

  public func zip<Other: Publisher>(_ other: Other) -> AnyPublisher<(Output, Other.Output), Failure>
  where Other.Failure == Failure {
    AnyPublisher { outlet in
      var (own, others): ([Output], [Other.Output]) = ([], [])
      var (hasOwnFinished, hasOtherFinished) = (false, false)
      func sendPairs() {
        while !own.isEmpty, !others.isEmpty {
          outlet.send((own.removeFirst(), others.removeFirst()))
        }
        let isSpent = hasOwnFinished && own.isEmpty || hasOtherFinished && others.isEmpty
        if isSpent { outlet.end(.finished) }
      }
      let ownEvents = map { own.append($0) }.append(
        Deferred { finishing { hasOwnFinished = true } })
      let otherEvents = other.map { others.append($0) }
        .append(Deferred { finishing { hasOtherFinished = true } })
      ownEvents.merge(with: otherEvents).feed(outlet, value: sendPairs, end: outlet.end)
    }
  }

  /// Subscribes once, for the first subscriber. Later ones get only what is still to come.
  public func share() -> AnyPublisher<Output, Failure> {
    let subject = PassthroughSubject<Output, Failure>()
    var (subscribers, source): (Int, Outlet<Output, Failure>?) = (0, nil)
    return AnyPublisher { outlet in
      subject.deliver(to: outlet)
      guard outlet.isOpen else { return }
      subscribers += 1
      outlet.onClose {
        subscribers -= 1
        if subscribers == 0 { source?.close() }
      }
      guard subscribers == 1 else { return }
      let shared = Outlet(value: subject.send(_:), end: subject.send(completion:))
      source = shared
      deliver(to: shared)
    }
  }

  private func finishing(_ note: () -> Void) -> Result<Void, Failure>.Publisher {
    Result.Publisher(.success(note()))
  }
}

// swift-format-ignore: AlwaysUseLowerCamelCase
extension Publishers {
  public static func MergeMany<Upstream: Publisher>(
    _ upstreams: some Swift.Sequence<Upstream>
  ) -> AnyPublisher<Upstream.Output, Upstream.Failure> {
    Sequence<_, Upstream.Failure>(sequence: Array(upstreams)).flatMap { $0 }
  }

  public static func MergeMany<Upstream: Publisher>(
    _ upstreams: Upstream...
  ) -> AnyPublisher<Upstream.Output, Upstream.Failure> {
    MergeMany(upstreams)
  }

  public static func Merge<First: Publisher>(
    _ first: First, _ second: some Publisher<First.Output, First.Failure>
  ) -> AnyPublisher<First.Output, First.Failure> {
    first.merge(with: second)
  }

  public static func Zip<First: Publisher, Second: Publisher>(
    _ first: First, _ second: Second
  ) -> AnyPublisher<(First.Output, Second.Output), First.Failure>
  where First.Failure == Second.Failure {
    first.zip(second)
  }

  public static func CombineLatest<First: Publisher, Second: Publisher>(
    _ first: First, _ second: Second
  ) -> AnyPublisher<(First.Output, Second.Output), First.Failure>
  where First.Failure == Second.Failure {
    first.combineLatest(second)
  }
}
