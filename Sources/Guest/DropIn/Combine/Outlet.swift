import Foundation

/// The receiving end of one subscription. Once it is closed nothing more reaches it, and all that
/// feeds it stops.
public final class Outlet<Output, Failure: Error> {
  typealias Completion = Subscribers.Completion<Failure>

  private var handlers: (value: (Output) -> Void, end: (Completion) -> Void)?
  private var cleanups: [() -> Void] = []
  private var waitingSenders: [() -> Void] = []
  /// Whether values are held up, as they are in front of a `flatMap` that is full.
  private(set) var isPaused: Bool = false
  private var feeders: [(_ isPaused: Bool) -> Void] = []

  init(value: @escaping (Output) -> Void, end: @escaping (Completion) -> Void) {
    handlers = (value, end)
  }

  var isOpen: Bool { handlers != nil }

  func send(_ value: Output) { handlers?.value(value) }

  func end(_ completion: Completion) {
    let end = handlers?.end
    close()
    end?(completion)
  }

  /// Sends the one value and finishes, or fails.
  func settle(_ result: Result<Output, Failure>) {
    switch result {
    case .success(let value):
      send(value)
      end(.finished)
    case .failure(let error): end(.failure(error))
    }
  }

  func close() {
    let due = cleanups
    (handlers, cleanups, waitingSenders, feeders) = (nil, [], [], [])
    for cleanup in due { cleanup() }
  }

  func onClose(_ cleanup: @escaping () -> Void) {
    if isOpen { cleanups.append(cleanup) } else { cleanup() }
  }

  func setPaused(_ isPaused: Bool) {
    self.isPaused = isPaused
    for feeder in feeders where self.isPaused == isPaused { feeder(isPaused) }
    while !self.isPaused, !waitingSenders.isEmpty { waitingSenders.removeFirst()() }
  }

  func onResume(_ send: @escaping () -> Void) { waitingSenders.append(send) }

  /// A new outlet upstream of this one, which closes with it and is paused with it.
  func feeder<Input, InputFailure>(
    value: @escaping (Input) -> Void,
    end: @escaping (Subscribers.Completion<InputFailure>) -> Void
  ) -> Outlet<Input, InputFailure> {
    let feeder = Outlet<Input, InputFailure>(value: value, end: end)
    feeder.isPaused = isPaused
    feeders.append(feeder.setPaused)
    onClose(feeder.close)
    return feeder
  }
}
