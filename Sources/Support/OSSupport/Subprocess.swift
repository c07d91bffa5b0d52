import Foundation

/// Runs a program to its end, with no shell.
package enum Subprocess {
  package struct Result: Sendable {
    /// The exit code, or 128 plus the signal that ended it.
    package var status: Int32
    package var output: Data
    package var errors: Data
    package var timedOut: Bool

    package var outputText: String { String(decoding: output, as: UTF8.self) }
    package var errorText: String { String(decoding: errors, as: UTF8.self) }
  }

  /// The path of a program. A name with no slash is looked up in `PATH`.
  package static func find(_ name: String, environment: [String: String]? = nil) -> String? {
    let path = (environment ?? ProcessInfo.processInfo.environment)["PATH"] ?? "/usr/bin:/bin"
    let candidates =
      name.contains("/") ? [name] : path.split(separator: ":").map { "\($0)/\(name)" }
    return candidates.first { access($0, X_OK) == 0 && !Paths.isFolder($0) }
      .map { Paths.absolute($0) }
  }

  /// Throws `SystemError` when the program cannot start. At the deadline its group is killed.
  package static func run(
    _ executable: String, _ arguments: [String], directory: String? = nil,
    environment: [String: String]? = nil, input: Data? = nil, sandbox: Sandbox? = nil,
    timeout: Double
  ) throws -> Result {
    var (child, streams) = try start(
      executable, arguments, directory, environment ?? ProcessInfo.processInfo.environment, sandbox)
    streams.unsent = [UInt8](input ?? Data())[...]
    let deadline = Deadline(after: timeout)
    // The end of the program counts, not of its pipes: a daemon that it started may hold them.
    while !child.hasEnded && !deadline.hasPassed { streams.exchange(waiting: 50) }
    let timedOut = !child.hasEnded
    let status = child.stop()
    let drained = Deadline(after: 1)
    while streams.exchange(waiting: 0) && !drained.hasPassed {}
    return Result(
      status: exitCode(ofWaitStatus: status),
      output: Data(streams.received[0]), errors: Data(streams.received[1]), timedOut: timedOut)
  }

  /// Runs a program in keydrill's stead: its lines are passed on as they come, and it gets Ctrl-C.
  ///
  /// Returns its exit code, or 128 plus the signal that ended it.
  package static func relay(
    _ executable: String, _ arguments: [String], environment: [String: String],
    output: (String) -> Void, errors: (String) -> Void
  ) throws -> Int32 {
    var (child, streams) = try start(executable, arguments, nil, environment, nil)
    Interrupts.delegate(to: child.id)
    var isOver = false
    while !isOver {
      let hadEnded = child.hasEnded
      isOver = !streams.exchange(waiting: hadEnded ? 0 : 50) && hadEnded
      streams.takeLines(from: 0, evenUnfinished: isOver).map(output)
      streams.takeLines(from: 1, evenUnfinished: isOver).map(errors)
    }
    Interrupts.delegate(to: nil)
    return exitCode(ofWaitStatus: child.stop())
  }

  private static func exitCode(ofWaitStatus status: Int32) -> Int32 {
    status & 0x7F == 0 ? (status >> 8) & 0xFF : 128 + status & 0x7F
  }

  private static func start(
    _ executable: String, _ arguments: [String], _ directory: String?,
    _ environment: [String: String], _ sandbox: Sandbox?
  ) throws -> (ChildProcess, Streams) {
    guard let path = find(executable, environment: environment) else {
      throw SystemError("run \(executable)", code: ENOENT)
    }
    let input = try Descriptor.makeSocketPair()
    let output = try Descriptor.makePipe()
    let errors = try Descriptor.makePipe()
    input.0.makeNonblocking()
    let child = try ChildProcess(
      path, arguments, directory: directory, environment: environment,
      descriptors: [0: input.1, 1: output.writer, 2: errors.writer], sandbox: sandbox)
    return (child, Streams(input: input.0, readers: [output.reader, errors.reader]))
  }

  private struct Streams {
    var input: Descriptor?
    var readers: [Descriptor?]
    var unsent: ArraySlice<UInt8> = []
    var received: [[UInt8]] = [[], []]

    /// Whole lines only, so that no character is cut in two. Nil when there are none.
    mutating func takeLines(from stream: Int, evenUnfinished: Bool) -> String? {
      let bytes = received[stream]
      guard let last = evenUnfinished ? bytes.indices.last : bytes.lastIndex(of: 0x0A) else {
        return nil
      }
      received[stream] = Array(bytes[(last + 1)...])
      return String(decoding: bytes[...last], as: UTF8.self)
    }

    /// Moves what is ready, and says whether anything was.
    @discardableResult mutating func exchange(waiting milliseconds: Int32) -> Bool {
      if unsent.isEmpty { input = nil }
      var watched = readers.map { pollfd(fd: $0?.number ?? -1, events: Int16(POLLIN), revents: 0) }
      watched.append(pollfd(fd: input?.number ?? -1, events: Int16(POLLOUT), revents: 0))
      let isExiting = readers.allSatisfy { $0 == nil }
      guard poll(&watched, 3, isExiting ? min(milliseconds, 1) : milliseconds) > 0 else {
        return false
      }
      for index in readers.indices where watched[index].revents != 0 {
        if let count = readers[index]?.read(into: &received[index]), count <= 0 {
          readers[index] = nil
        }
      }
      if watched[2].revents != 0, let count = input?.send(unsent) {
        if count >= 0 { unsent = unsent.dropFirst(count) } else if errno != EAGAIN { unsent = [] }
      }
      return true
    }
  }
}
