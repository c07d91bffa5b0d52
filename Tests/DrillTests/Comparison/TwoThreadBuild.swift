import Scenarios
import Wire

/// Runs another build's body on two threads, and then its write and reads. Before each call, the
/// other thread may go first.
struct TwoThreadBuild: Build {
  struct Process: Launch {
    let isCheckpoint = false
    private(set) var context = CallContext()

    private let preemptions: [Preemption]
    /// The running thread is first. Each waits at its event.
    private var threads: [(number: Int, launch: any Launch, event: LaunchEvent)] = []
    private var rest: any Launch
    private var hasBegunRest = false
    private var chanceCount = 0

    init(_ build: any Build, _ request: LaunchRequest) throws {
      preemptions = request.preemptions
      var (body, afterwards) = (request, request)
      (body.write, body.erase, body.reads) = (nil, nil, [])
      afterwards.runsBody = false
      rest = try build.start(afterwards)
      for number in 1...2 {
        var launch = try build.start(body)
        let event = try launch.resume(with: nil)
        threads.append((number, launch, event))
      }
    }

    func abandon() {}

    mutating func resume(with reply: StorageReply?) throws -> LaunchEvent {
      context = CallContext()
      if hasBegunRest { return try rest.resume(with: reply) }
      if reply != nil { threads[0].event = try threads[0].launch.resume(with: reply) }
      threads.removeAll { if case .ended = $0.event { true } else { false } }
      guard !threads.isEmpty else {
        hasBegunRest = true
        return try rest.resume(with: nil)
      }
      while threads.count == 2, context.chances.isEmpty {
        let chance = Preemption(.otherThreadsFirst, chance: chanceCount)
        chanceCount += 1
        if preemptions.contains(chance) { threads.reverse() } else { context.chances = [chance] }
      }
      context.thread = threads[0].number
      return threads[0].event
    }
  }

  let base: any Build
  var observesLock: Bool { base.observesLock }

  func start(_ request: LaunchRequest) throws -> any Launch { try Process(base, request) }
  func frames(at site: CallSite) -> [SourceFrame] { base.frames(at: site) }
}
