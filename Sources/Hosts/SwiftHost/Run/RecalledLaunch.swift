import Basics
import Scenarios
import Slicing
import Wire

/// A launch that is answered from those before it, and gets a process once it has a new reply.
final class RecalledLaunch: Launch {
  let isCheckpoint: Bool = false
  var context: CallContext { steps.last?.context ?? CallContext() }

  private let request: LaunchRequest
  private let pool: WorkerPool
  private let tripwires: [Int: Tripwire]
  private let start: LaunchMemory.Point
  private var point: LaunchMemory.Point
  private var steps: [LaunchMemory.Step] = []
  private var process: SwiftLaunch?

  init(_ request: LaunchRequest, pool: WorkerPool, tripwires: [Int: Tripwire]) {
    self.request = request
    self.pool = pool
    self.tripwires = tripwires
    start = LaunchMemory.Point(request)
    point = start
  }

  func resume(with reply: StorageReply?) throws -> LaunchEvent {
    if process == nil, let known = pool.memory.step(after: point, given: reply) {
      for visit in known.step.visits { pool.tripwires.record(visit) }
      steps.append(known.step)
      point = known.point
      return known.step.event
    }
    let process = try process ?? catchUp()
    let event = try process.resume(with: reply)
    steps.append(
      LaunchMemory.Step(
        reply: reply, event: event, context: process.context, visits: process.visits))
    if process.hasIgnoredSeed { pool.memory.add(steps, from: start) }
    return event
  }

  func abandon() { process?.abandon() }

  /// Starts the process, and gives it the replies so far.
  private func catchUp() throws -> SwiftLaunch {
    let started = try SwiftLaunch(request, pool: pool, tripwires: tripwires)
    process = started
    for step in steps {
      switch (try started.resume(with: step.reply), step.event) {
      case (.call(let call, _), .call(let known, _)) where call.shape == known.shape: break
      case (.beganWrite, .beganWrite): break
      default: throw started.unrepeatable
      }
    }
    return started
  }
}
