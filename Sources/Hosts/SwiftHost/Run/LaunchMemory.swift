import Scenarios
import Synchronization
import Wire

/// What the launches of one executable have done, by their orders and the replies that they got.
///
/// A process knows of its device only what it is told, and most of a search's states tell it the same.
final class LaunchMemory: Sendable {
  struct Step {
    /// The one that led to `event`.
    let reply: StorageReply?
    let event: LaunchEvent
    let context: CallContext
    let visits: [TripwireVisit]
  }

  /// A launch so far.
  enum Point: Hashable {
    case start(LaunchOrder)
    case step(number: Int)

    /// Of an order, the rest only saves round trips, or is a seed that no remembered launch has used.
    init(_ request: LaunchRequest) {
      var order = LaunchOrder(request)
      (order.seed, order.standardDefaults, order.rehearsedReplies) = (0, nil, [])
      self = .start(order)
    }
  }

  private struct Turn: Hashable {
    let point: Point
    let reply: StorageReply?
  }

  private struct Contents {
    var steps: [Turn: (step: Step, number: Int)] = [:]
    /// No number is given twice, so a point that has been forgotten leads nowhere.
    var lastNumber: Int = 0
  }

  /// Each takes about a kilobyte.
  private static let mostSteps: Int = 50_000

  private let contents: Mutex<Contents> = Mutex(Contents())

  func step(after point: Point, given reply: StorageReply?) -> (step: Step, point: Point)? {
    contents.withLock { $0.steps[Turn(point: point, reply: reply)] }
      .map { ($0.step, .step(number: $0.number)) }
  }

  /// `steps` are those of a whole launch.
  func add(_ steps: [Step], from start: Point) {
    contents.withLock { contents in
      if contents.steps.count > Self.mostSteps { contents.steps = [:] }
      var point = start
      for step in steps {
        let turn = Turn(point: point, reply: step.reply)
        if let known = contents.steps[turn] {
          point = .step(number: known.number)
        } else {
          contents.lastNumber += 1
          contents.steps[turn] = (step, contents.lastNumber)
          point = .step(number: contents.lastNumber)
        }
      }
    }
  }

  func forget() { contents.withLock { $0.steps = [:] } }
}
