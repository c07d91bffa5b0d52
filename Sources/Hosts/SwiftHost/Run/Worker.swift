import Foundation
import OSSupport
import Wire

/// A build's warm parent, which runs one launch at a time.
///
/// It is `Sendable` only to pass through its pool: one launch holds it at a time.
final class Worker: @unchecked Sendable {
  enum Arrival {
    case message(BuildMessage)
    /// What the process wrote straight to its standard output or error.
    case output([UInt8])
    case timedOut
    case closed
  }

  /// Fixed when the parent starts, since its children inherit its sets and dictionaries.
  let hashSeed: UInt64

  private let process: ChildProcess
  private let socket: Descriptor
  private var output: Descriptor?
  private let containers: TemporaryFolder
  private var incoming: WireFrames = WireFrames()
  private var waypoint: Waypoint?
  private var lastOrder: LaunchOrder?
  /// What the launch has said, while it is on its way to a waypoint.
  private var recorded: [Arrival]?
  /// What a launch that begins at the waypoint is taken to have said before.
  private var replayed: ArraySlice<Arrival> = []

  init(executable: String, options: HostOptions, settlingTime: Double, hashSeed: UInt64) throws {
    self.hashSeed = hashSeed
    // Where there is a file system in memory, a secret in a file never reaches a disk.
    containers = try (try? TemporaryFolder(in: "/dev/shm")) ?? TemporaryFolder()
    let sockets = try Descriptor.makeSocketPair()
    let pipe = try Descriptor.makePipe()
    // Spelled through a descriptor, a path is the same text in every worker.
    let root = options.usesPortableLauncher ? containers.path : "/proc/self/fd/4"
    let sandbox = Sandbox(
      readable: [
        Paths.parent(of: executable),
        try Toolchain.find(environment: options.environment).runtimeFolder,
      ], writable: [containers.path], runnable: [executable])
    process = try ChildProcess(
      executable, [],
      environment: [
        "KEYDRILL_CONTAINERS": root, "TZ": "UTC",
        "LANG": "en_US.UTF-8", "SWIFT_DETERMINISTIC_HASHING": "1", "SWIFT_BACKTRACE": "enable=no",
        "LD_BIND_NOW": "1", "KEYDRILL_SETTLING": "\(settlingTime)",
        "KEYDRILL_HASH_SEED": "\(hashSeed)",
      ],
      descriptors: [
        1: pipe.writer, 2: pipe.writer, 3: sockets.1,
        4: Descriptor(opening: containers.path, flags: O_RDONLY),
      ], sandbox: options.confining(to: sandbox))
    socket = sockets.0
    output = pipe.reader
    socket.makeNonblocking()
  }

  deinit { process.stop() }

  func hasWaypoint(for order: LaunchOrder) -> Bool { waypoint?.serves(order) == true }

  /// Begins a launch: at the waypoint if that is on its way, and otherwise from the start.
  func start(_ order: LaunchOrder, by deadline: Deadline) {
    var order = order
    defer { lastOrder = order }
    if let waypoint, waypoint.serves(order) {
      replayed = waypoint.arrivals[...]
      return resume(order, from: waypoint, by: deadline)
    }
    if waypoint.take() != nil {
      // Until it has answered, the process that is going would take in the next message too.
      send(.stop, by: deadline)
      while case .output = try? nextArrival(by: deadline) {}
    }
    order.waypoint = Waypoint.place(for: order, after: lastOrder).map(UInt64.init)
    recorded = order.waypoint == nil ? nil : []
    send(.start(order), by: deadline)
  }

  /// Gives up when the process has gone, or has read nothing by the deadline; `receive` says which.
  func send(_ message: HostMessage, by deadline: Deadline) {
    var rest = message.frame[...]
    while !rest.isEmpty {
      let count = socket.send(rest)
      if count >= 0 {
        rest = rest.dropFirst(count)
      } else if errno == EAGAIN || errno == EINTR, !deadline.hasPassed {
        var watched = pollfd(fd: socket.number, events: Int16(POLLOUT), revents: 0)
        poll(&watched, 1, 100)
      } else {
        return
      }
    }
  }

  func receive(by deadline: Deadline) throws(MalformedMessage) -> Arrival {
    if let arrival = replayed.popFirst() { return arrival }
    let arrival = try nextArrival(by: deadline)
    guard case .message(.paused) = arrival, let lastOrder, let recorded else {
      recorded?.append(arrival)
      return arrival
    }
    let reached = Waypoint(reachedBy: lastOrder, arrivals: recorded)
    (waypoint, self.recorded) = (reached, nil)
    resume(lastOrder, from: reached, by: deadline)
    return try receive(by: deadline)
  }

  private func resume(_ order: LaunchOrder, from waypoint: Waypoint, by deadline: Deadline) {
    send(.resume(Array(order.rehearsedReplies.dropFirst(waypoint.callCount))), by: deadline)
  }

  /// Output comes before any message that the process sent after it.
  private func nextArrival(by deadline: Deadline) throws(MalformedMessage) -> Arrival {
    while true {
      if let message = try incoming.nextBuildMessage() { return .message(message) }
      var watched = [output?.number ?? -1, socket.number].map {
        pollfd(fd: $0, events: Int16(POLLIN), revents: 0)
      }
      let ready = poll(&watched, 2, Int32(min(deadline.secondsLeft * 1000, 60_000).rounded(.up)))
      if watched[0].revents != 0 {
        var bytes: [UInt8] = []
        if let count = output?.read(into: &bytes), count > 0 { return .output(bytes) }
        output = nil
      } else if watched[1].revents != 0 {
        let count = incoming.receive { [socket] in read(socket.number, $0, $1) }
        if count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR) { return .closed }
      } else if ready == 0, deadline.hasPassed {
        return .timedOut
      }
    }
  }

  /// Ends the running launch. The parent then sends what the launch had not.
  func interrupt() { kill(-process.id, SIGTERM) }

  /// The status of a process whose socket has closed, as `waitpid` gives it.
  func finalStatus() -> Int32 {
    let deadline = Deadline(after: 1)
    while !process.hasEnded && !deadline.hasPassed { usleep(1000) }
    return process.stop()
  }
}
