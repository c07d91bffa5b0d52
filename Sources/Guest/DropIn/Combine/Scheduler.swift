import Foundation

/// A length of time on any scheduler.
public struct SchedulerInterval: ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral, Sendable {
  let seconds: Double

  public init(_ seconds: Double) { self.seconds = seconds }
  public init(integerLiteral seconds: Int) { self.seconds = Double(seconds) }
  public init(floatLiteral seconds: Double) { self.seconds = seconds }

  public static let zero: Self = 0

  public static func seconds(_ count: Int) -> Self { Self(Double(count)) }
  public static func seconds(_ count: Double) -> Self { Self(count) }
  public static func milliseconds(_ count: Int) -> Self { Self(Double(count) / 1e3) }
  public static func microseconds(_ count: Int) -> Self { Self(Double(count) / 1e6) }
  public static func nanoseconds(_ count: Int) -> Self { Self(Double(count) / 1e9) }
}

/// Where Combine runs work. Time is the launch's simulated clock for all of them.
public protocol Scheduler {
  func schedule(_ action: @escaping () -> Void)
  func schedule(after delay: SchedulerInterval, _ action: @escaping () -> Void)
}

extension Scheduler {
  public func schedule(after delay: SchedulerInterval, _ action: @escaping () -> Void) {
    DispatchQueue.global().schedule(after: delay) { schedule(action) }
  }
}

extension DispatchQueue: Scheduler {
  public func schedule(_ action: @escaping () -> Void) {
    async(execute: DispatchWorkItem(block: action))
  }

  public func schedule(after delay: SchedulerInterval, _ action: @escaping () -> Void) {
    asyncAfter(deadline: .now() + delay.seconds, execute: DispatchWorkItem(block: action))
  }
}

extension RunLoop: Scheduler {
  public func schedule(_ action: @escaping () -> Void) { queue.schedule(action) }

  public func schedule(after delay: SchedulerInterval, _ action: @escaping () -> Void) {
    queue.schedule(after: delay, action)
  }

  private var queue: DispatchQueue {
    guard self === RunLoop.main else { Runner.unsupported("a background RunLoop as a scheduler") }
    return .main
  }
}

extension OperationQueue: Scheduler {
  public func schedule(_ action: @escaping () -> Void) { addOperation { action() } }
}

extension Publisher {
  public func receive(on scheduler: some Scheduler) -> AnyPublisher<Output, Failure> {
    postponing { scheduler.schedule($0) }
  }

  public func subscribe(on scheduler: some Scheduler) -> AnyPublisher<Output, Failure> {
    AnyPublisher { outlet in
      scheduler.schedule { feed(outlet, value: outlet.send, end: outlet.end) }
    }
  }

  public func delay(
    for interval: SchedulerInterval, tolerance: SchedulerInterval? = nil, scheduler: some Scheduler
  ) -> AnyPublisher<Output, Failure> {
    postponing { scheduler.schedule(after: interval, $0) }
  }

  /// A value that is still waiting when the publisher finishes is dropped.
  public func debounce(
    for interval: SchedulerInterval, scheduler: some Scheduler
  ) -> AnyPublisher<Output, Failure> {
    relaying { outlet in
      var count = 0
      return { value in
        count += 1
        let own = count
        scheduler.schedule(after: interval) { if count == own { outlet.send(value) } }
      }
    }
  }

  public func timeout(
    _ interval: SchedulerInterval, scheduler: some Scheduler, customError: (() -> Failure)? = nil
  ) -> AnyPublisher<Output, Failure> {
    receive(on: scheduler).relaying { outlet in
      var count = 0
      func watch() {
        let own = count
        scheduler.schedule(after: interval) {
          if count == own { outlet.end(customError.map { .failure($0()) } ?? .finished) }
        }
      }
      watch()
      return { value in
        count += 1
        watch()
        outlet.send(value)
      }
    }
  }

  /// Each turn that `postpone` gives passes on the oldest event, so that none overtakes another.
  private func postponing(
    _ postpone: @escaping (@escaping () -> Void) -> Void
  ) -> AnyPublisher<Output, Failure> {
    AnyPublisher { outlet in
      var events: [() -> Void] = []
      func pass(_ event: @escaping () -> Void) {
        events.append(event)
        postpone { events.removeFirst()() }
      }
      feed(outlet) { value in
        pass { outlet.send(value) }
      } end: { completion in
        pass { outlet.end(completion) }
      }
    }
  }
}
