import Foundation

package enum Parallel {
  /// The stack that code which walks an app's syntax needs, which a queue's thread lacks.
  private static let stackSize: Int = 16 << 20

  /// Transforms each value on a thread of its own. No two may share anything that changes.
  package static func map<Value, Outcome>(
    _ values: [Value], _ transform: @escaping (Value) throws -> Outcome
  ) throws -> [Outcome] {
    guard values.count > 1 else { return try values.map(transform) }
    let jobs = values.map { value in Job { try transform(value) } }
    let group = DispatchGroup()
    for job in jobs {
      group.enter()
      let thread = Thread {
        job.run()
        group.leave()
      }
      thread.stackSize = stackSize
      thread.start()
    }
    group.wait()
    return try jobs.compactMap { try $0.result?.get() }
  }

  /// One thread runs it, and its result is read only once that thread has ended.
  private final class Job<Outcome>: @unchecked Sendable {
    private let work: () throws -> Outcome
    private(set) var result: Result<Outcome, any Error>?

    init(_ work: @escaping () throws -> Outcome) {
      self.work = work
    }

    func run() { result = Result(catching: work) }
  }
}
