/// The calls of a run. Those that it repeats stay in its parent's array, so that a faulted run costs
/// only what is new in it.
struct Trace: RandomAccessCollection, Sendable {
  private var shared: [TracedCall] = []
  private var sharedCount: Int = 0
  private var own: [TracedCall] = []

  init() {}

  /// The first calls of another trace.
  init(first count: Int, of other: Trace) {
    if other.sharedCount == 0 {
      (shared, sharedCount) = (other.own, count)
    } else {
      (shared, sharedCount) = (other.shared, Swift.min(count, other.sharedCount))
      own = Array(other.own.prefix(count - sharedCount))
    }
  }

  var startIndex: Int { 0 }
  var endIndex: Int { sharedCount + own.count }

  subscript(index: Int) -> TracedCall {
    index < sharedCount ? shared[index] : own[index - sharedCount]
  }

  mutating func append(_ call: TracedCall) { own.append(call) }
}
