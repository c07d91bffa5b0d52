import Basics
import Dispatch
import Drill
import Foundation
import Scenarios
import Synchronization
import Wire

/// A build whose launch is a closure in the test's own process.
final class ClosureBuild: Build {
  typealias Read = @Sendable (Storage) async throws -> Data?
  typealias Write = @Sendable (Storage, String) async throws -> Void
  typealias Erase = @Sendable (Storage) async throws -> Void

  private let body: @Sendable (Storage) async throws -> Void
  private let reads: [String: Read]
  private let writes: [String: Write]
  private let erases: [String: Erase]
  private let timeout: Double
  private let hasAskedForAttributes: Atomic<Bool> = Atomic(false)
  private let positions: Mutex<[UInt64: SourcePosition]> = Mutex([:])
  /// A call that came after its launch had ended, which therefore nothing judged.
  let lateCall: Mutex<SourcePosition?> = Mutex(nil)
  /// A call from another task or thread than the launch's earlier ones, whose order is not explored.
  let concurrentCall: Mutex<SourcePosition?> = Mutex(nil)

  init(
    body: @escaping @Sendable (Storage) async throws -> Void, reads: [String: Read],
    writes: [String: Write], erases: [String: Erase], timeout: Double
  ) {
    self.body = body
    self.reads = reads
    self.writes = writes
    self.erases = erases
    self.timeout = timeout
  }

  var observesLock: Bool { false }
  var observesDates: Bool { hasAskedForAttributes.load(ordering: .relaxed) }
  var accessors: Program.Accessors {
    Program.Accessors(
      reads: Array(reads.keys), writes: Array(writes.keys), erases: Array(erases.keys))
  }

  func frames(at site: CallSite) -> [SourceFrame] {
    positions.withLock { known in site.addresses.compactMap { known[$0].map { SourceFrame($0) } } }
  }

  func start(_ request: LaunchRequest) -> any Launch {
    let launch = ClosureLaunch(timeout: timeout)
    let storage = Storage { [self] call, file, line in
      let position = SourcePosition(file: file, line: line)
      let address = StableHash.of(position.description.utf8)
      positions.withLock { $0[address] = position }
      if case .copy(let query) = call, query[.returnAttributes] != nil {
        hasAskedForAttributes.store(true, ordering: .relaxed)
      }
      if !launch.isOnlyCaller(withUnsafeCurrentTask { $0?.hashValue } ?? Thread.current.hashValue) {
        concurrentCall.withLock { $0 = $0 ?? position }
      }
      if let reply = launch.post(.call(call, CallSite([address]))) { return reply }
      if launch.hasFinished { lateCall.withLock { $0 = position } }
      return StorageReply(.notAvailable)
    }
    Task.detached(executorPreference: OwnThreads.shared) { [self] in
      var end = LaunchEnd()
      // A thrown error just ends the launch, as it would in an app that logs it and carries on.
      if request.runsBody { try? await body(storage) }
      if let name = request.erase {
        _ = launch.post(.beganWrite)
        end.writeFailed = (try? await erases[name]?(storage)) == nil
      }
      if let write = request.write {
        _ = launch.post(.beganWrite)
        let value = write.value.exposedText
        if (try? await writes[write.secret]?(storage, value)) == nil { end.writeFailed = true }
      }
      for name in request.reads {
        do {
          end.reads[name] =
            try await reads[name]?(storage).map { .value(SecretBytes($0)) } ?? .nothing
        } catch {
          end.reads[name] = .threw
          end.readErrors[name] = "\(error)"
        }
      }
      _ = launch.post(.ended(end))
    }
    return launch
  }
}

/// Runs launches off the shared pool, where a busy test suite could keep them past the timeout,
/// and where their waits for replies would hold up other tests.
private final class OwnThreads: TaskExecutor {
  static let shared: OwnThreads = OwnThreads()

  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    Thread.detachNewThread { job.runSynchronously(on: self.asUnownedTaskExecutor()) }
  }
}

/// Hands events from the closure's task to the explorer's thread, one at a time.
private final class ClosureLaunch: Launch, @unchecked Sendable {
  private let timeout: Double
  /// Guards every property below.
  private let condition: NSCondition = NSCondition()
  private var event: LaunchEvent?
  private var reply: StorageReply?
  private var isCallOpen: Bool = false
  private var isOver: Bool = false
  private var didEnd: Bool = false
  private var callers: Set<Int> = []

  init(timeout: Double) {
    self.timeout = timeout
  }

  var isCheckpoint: Bool { false }
  var hasFinished: Bool { condition.withLock { didEnd } }

  func isOnlyCaller(_ caller: Int) -> Bool {
    condition.withLock {
      callers.insert(caller)
      return callers.count == 1
    }
  }

  /// Waits for the reply to a call. Nil for any other event, and once the launch is over.
  func post(_ next: LaunchEvent) -> StorageReply? {
    condition.withLock {
      while event != nil || isCallOpen, !isOver { condition.wait() }
      guard !isOver, !didEnd else { return nil }
      event = next
      defer { condition.broadcast() }
      if case .ended = next { didEnd = true }
      guard case .call = next else { return nil }
      isCallOpen = true
      condition.broadcast()
      while reply == nil, !isOver { condition.wait() }
      defer { (reply, isCallOpen) = (nil, false) }
      return reply
    }
  }

  func resume(with answer: StorageReply?) -> LaunchEvent {
    condition.withLock {
      reply = answer
      condition.broadcast()
      let deadline = Date(timeIntervalSinceNow: timeout)
      while event == nil, condition.wait(until: deadline) {}
      defer {
        event = nil
        condition.broadcast()
      }
      var hung = LaunchEnd()
      hung.failure = LaunchFailure(.hung, detail: "it is still running at the timeout")
      return event ?? .ended(hung)
    }
  }

  func abandon() {
    condition.withLock {
      isOver = true
      condition.broadcast()
    }
  }
}
