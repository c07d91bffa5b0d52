import Wire

/// A launch that has paused just before a call, and forks a process for each launch that would
/// have come the same way. That saves them the calls before their fault.
struct Waypoint {
  /// Fewer calls than this are cheaper to repeat than to fork at.
  static let leastCalls: Int = 8
  /// A launch that has more than this still to repeat is given a later waypoint.
  static let mostCallsAfter: Int = 16

  /// The order that led here, with only the replies that it has had.
  let order: LaunchOrder
  /// All that the process said on the way.
  let arrivals: [Worker.Arrival]

  init(reachedBy order: LaunchOrder, arrivals: [Worker.Arrival]) {
    var past = order
    past.rehearsedReplies = Array(order.rehearsedReplies.prefix(Int(order.waypoint ?? 0)))
    self.order = past
    self.arrivals = arrivals
  }

  var callCount: Int { order.rehearsedReplies.count }

  func serves(_ other: LaunchOrder) -> Bool {
    other.rehearsedReplies.count - callCount <= Self.mostCallsAfter
      && order.repliesShared(with: other) == callCount
  }

  /// Before which call `order` should pause. Faults are tried in the order of their calls, so the
  /// launches to come share what this one shares with the last, or else all that it repeats.
  static func place(for order: LaunchOrder, after last: LaunchOrder?) -> Int? {
    let repeated = order.rehearsedReplies.count
    let shared = last?.repliesShared(with: order) ?? repeated
    let place = repeated - shared <= mostCallsAfter / 2 ? shared : repeated
    return place >= leastCalls ? place : nil
  }
}

extension LaunchOrder {
  /// How many replies both begin with, or nil if they differ in more than their replies.
  fileprivate func repliesShared(with other: LaunchOrder) -> Int? {
    var same = other
    same.rehearsedReplies = rehearsedReplies
    same.waypoint = waypoint
    guard same == self else { return nil }
    return zip(rehearsedReplies, other.rehearsedReplies).prefix { $0 == $1 }.count
  }
}
