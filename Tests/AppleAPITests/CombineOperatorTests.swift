import DropIn
import Foundation
import Testing

struct CombineOperatorTests {
  private struct Refusal: Error {}

  /// All that a publisher has said so far.
  private final class Log {
    private(set) var events: [String] = []
    private var subscription: AnyCancellable?

    init(_ publisher: some Publisher) {
      subscription = publisher.sink { [unowned self] completion in
        if case .finished = completion { events.append("end") } else { events.append("failed") }
      } receiveValue: { [unowned self] in
        events.append("\($0)")
      }
    }
  }

  @Test func retryRepeatsAFutureOnlyWhenItIsDeferred() {
    var attempts = 0
    func attempt() -> Future<Int, Refusal> {
      Future { promise in
        attempts += 1
        promise(attempts < 3 ? .failure(Refusal()) : .success(attempts))
      }
    }
    #expect(Log(attempt().retry(5)).events == ["failed"])
    #expect(attempts == 1)
    #expect(Log(Deferred(createPublisher: attempt).retry(1)).events == ["3", "end"])
    attempts = 0
    #expect(Log(Deferred(createPublisher: attempt).retry(1)).events == ["failed"])
  }

  @Test func aFailureStopsTheWorkUpstream() {
    var moved: [Int] = []
    let moves = [1, 2, 3].publisher.tryMap { number in
      moved.append(number)
      if number == 2 { throw Refusal() }
      return number
    }
    #expect(Log(moves.replaceError(with: 0)).events == ["1", "0", "end"])
    #expect(moved == [1, 2])
  }

  @Test func aLimitedFlatMapTakesOneAtATime() {
    let inner = (0..<3).map { _ in PassthroughSubject<String, Never>() }
    var taken: [Int] = []
    let log = Log(
      (0..<3).publisher.handleEvents(receiveOutput: { taken.append($0) })
        .flatMap(maxPublishers: .max(1)) { inner[$0] })
    inner[1].send("too early")
    inner[0].send("a")
    #expect(taken == [0])
    inner[0].send(completion: .finished)
    inner[1].send("b")
    #expect(taken == [0, 1])
    for subject in inner.reversed() { subject.send(completion: .finished) }
    #expect(log.events == ["a", "b", "end"])
  }

  @Test func flatMapJoinsFailureTypes() {
    let chain = Just(1).flatMap { Fail<Int, Refusal>(error: Refusal()).prepend($0) }
      .flatMap { Just($0 + 1) }
    #expect(Log(chain).events == ["2", "failed"])
    #expect(Log(chain.catch { _ in [7, 8].publisher }.collect()).events == ["[2, 7, 8]", "end"])
  }

  @Test func publishersAreJoined() {
    let (left, right) = (PassthroughSubject<Int, Never>(), PassthroughSubject<Int, Never>())
    let logs = [Log(left.zip(right)), Log(left.combineLatest(right)), Log(left.merge(with: right))]
    left.send(1)
    left.send(2)
    left.send(completion: .finished)
    right.send(3)
    right.send(4)
    #expect(logs[0].events == ["(1, 3)", "(2, 4)", "end"])
    #expect(logs[1].events == ["(2, 3)", "(2, 4)"])
    #expect(logs[2].events == ["1", "2", "3", "4"])
  }

  @Test func onlyTheLatestPublisherIsHeard() {
    let (old, new) = (PassthroughSubject<Int, Never>(), PassthroughSubject<Int, Never>())
    let log = Log([old, new].publisher.switchToLatest())
    old.send(1)
    new.send(2)
    new.send(completion: .finished)
    #expect(log.events == ["2", "end"])
  }

  @Test func aSharedPublisherWorksOnce() {
    let subject = PassthroughSubject<Int, Never>()
    var runs = 0
    let shared = subject.handleEvents(receiveOutput: { _ in runs += 1 }).share()
    let logs = [Log(shared), Log(shared)]
    subject.send(1)
    #expect(runs == 1 && logs.map(\.events) == [["1"], ["1"]])
  }

  @Test func aFutureIsAwaited() async throws {
    #expect(await Future<Int, Never> { $0(.success(1)) }.value == 1)
    await #expect(throws: Refusal.self) {
      try await Future<Int, Refusal> { $0(.failure(Refusal())) }.value
    }
  }
}
