/// A way in which a process's work can come in another order.
package enum Reordering: UInt64, CaseIterable, Hashable, Sendable {
  /// The running thread stands aside until no other can go on.
  case otherThreadsFirst
  /// `write` or `erase` begins, though work that the launch body started has not settled.
  case earlyWrite
}

/// One departure from the order in which a process runs when it is left alone.
package struct Preemption: Hashable, Sendable {
  package var reordering: Reordering
  /// Which of the process's chances for that reordering is taken, counted from 0.
  package var chance: Int

  package init(_ reordering: Reordering, chance: Int) {
    self.reordering = reordering
    self.chance = chance
  }
}

/// Which thread made a call and when, and what could have come before it.
package struct CallContext: Hashable, Sendable {
  /// 0 is the main thread. The others are numbered in the order of their first calls.
  package var thread: Int = 0
  /// How many times every thread has been waiting. Each firing of a timer is a new round.
  package var round: Int = 0
  /// For late work, how many seconds after the end of the launch it runs.
  package var secondsLate: Int?
  /// The preemptions that were possible since the process's last call, in order.
  package var chances: [Preemption] = []

  package init() {}
}

extension Preemption: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(reordering.rawValue)
    writer.put(UInt64(chance))
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    guard let reordering = try Reordering(rawValue: reader.next()) else { throw MalformedMessage() }
    try self.init(reordering, chance: Int(clamping: reader.number()))
  }
}

extension CallContext: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(number: UInt64(thread))
    writer.put(number: UInt64(round))
    writer.put(secondsLate.map(UInt64.init))
    writer.put(chances)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    thread = try Int(clamping: reader.number())
    round = try Int(clamping: reader.number())
    secondsLate = try (reader.next() as UInt64?).map(Int.init(clamping:))
    chances = try reader.next()
  }
}
