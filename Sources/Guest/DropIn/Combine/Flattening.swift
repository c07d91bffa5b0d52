/// One subscription to a `flatMap`, which runs at most `most` inner publishers at a time.
final class Flattening<Output, Failure: Error> {
  private let outlet: Outlet<Output, Failure>
  private let most: Int
  private var running: Int = 0
  /// What a publisher that cannot be paused, such as a `Future`, sent while there was no room.
  private var backlog: [() -> Void] = []
  private var hasUpstreamFinished: Bool = false
  private var pauseUpstream: (_ isPaused: Bool) -> Void = { _ in }

  init(into outlet: Outlet<Output, Failure>, most: Int) {
    self.outlet = outlet
    self.most = most
  }

  func start<Upstream: Publisher>(
    _ upstream: Upstream,
    _ transform: @escaping (Upstream.Output) -> some Publisher<Output, Failure>
  ) where Upstream.Failure == Failure {
    let feeder = Outlet<Upstream.Output, Failure> { [self] value in
      backlog.append { [self] in transform(value).feed(outlet, value: outlet.send, end: endInner) }
      advance()
    } end: { [self] completion in
      guard case .finished = completion else { return outlet.end(completion) }
      hasUpstreamFinished = true
      advance()
    }
    pauseUpstream = feeder.setPaused
    outlet.onClose(feeder.close)
    upstream.deliver(to: feeder)
  }

  private func endInner(_ completion: Subscribers.Completion<Failure>) {
    guard case .finished = completion else { return outlet.end(completion) }
    running -= 1
    advance()
  }

  private func advance() {
    while outlet.isOpen, running < most, !backlog.isEmpty {
      running += 1
      pauseUpstream(running >= most)
      backlog.removeFirst()()
    }
    pauseUpstream(running >= most)
    if hasUpstreamFinished, running == 0 { outlet.end(.finished) }
  }
}
