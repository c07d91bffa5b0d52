import DropIn
import Foundation
import Testing

struct CombineTests {
  private final class Session: ObservableObject {
    @Published var user: String?
  }

  @Test func aDroppedSubscriptionHearsNothing() {
    let center = NotificationCenter()
    let name = Notification.Name("unlocked")
    var heard: [String] = []
    _ = center.publisher(for: name).sink { _ in heard.append("dropped") }
    let kept = center.publisher(for: name).first().sink { _ in heard.append("kept") }
    center.post(name: name, object: nil)
    center.post(name: name, object: nil)
    kept.cancel()
    #expect(heard == ["kept"])
  }

  @Test func operatorsApplyInOrder() {
    let subject = CurrentValueSubject<Int, Never>(1)
    var heard: [Int] = []
    var isFinished = false
    let subscription = subject.prepend(9, 0).dropFirst().removeDuplicates().filter { $0 != 2 }.map {
      $0 * 10
    }.prefix(3)
      .sink { _ in
        isFinished = true
      } receiveValue: {
        heard.append($0)
      }
    for value in [1, 2, 3, 4] { subject.send(value) }
    subscription.cancel()
    #expect(heard == [0, 10, 30])
    #expect(isFinished)
  }

  @Test func aPublishedValueIsAnnouncedBeforeItIsSet() {
    let session = Session()
    var heard: [String] = []
    var subscriptions: Set<AnyCancellable> = []
    session.objectWillChange.sink { heard.append("will change") }.store(in: &subscriptions)
    session.$user.sink { heard.append("\($0 ?? "-") \(session.user ?? "-")") }.store(
      in: &subscriptions)
    session.user = "ann"
    subscriptions.removeAll()
    #expect(heard == ["- -", "will change", "ann -"])
    #expect(session.user == "ann")
  }

  @MainActor @Test func appStorageIsUserDefaults() {
    TestPhone.run { _ in
      @AppStorage("token") var token: String?
      @AppStorage("migrated") var isMigrated = false
      DropIn.UserDefaults.standard.set("old", forKey: "token")
      #expect(token == "old" && !isMigrated)
      token = nil
      isMigrated = true
      #expect(DropIn.UserDefaults.standard.object(forKey: "token") == nil)
      #expect(DropIn.UserDefaults.standard.bool(forKey: "migrated"))
    }
  }
}
