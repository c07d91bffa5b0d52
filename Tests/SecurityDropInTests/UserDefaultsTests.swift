import DropIn
import Foundation
import Testing

@MainActor struct UserDefaultsTests {
  let defaults = UserDefaults.standard

  @Test func gettersConvertAsOnIOS() {
    connectFreshDevice()
    let rows: [(Any, Bool, Int, Double, String?)] = [
      (true, true, 1, 1, "1"), (2, true, 2, 2, "2"), (-2.75, true, -2, -2.75, "-2.75"),
      (0.0, false, 0, 0, "0"), ("YES", true, 0, 0, "YES"), ("true", true, 0, 0, "true"),
      ("1", true, 1, 1, "1"), ("no", false, 0, 0, "no"), (Data([1]), false, 0, 0, nil),
      (["1"], false, 0, 0, nil), (Date(), false, 0, 0, nil), (CGFloat(1.5), true, 1, 1.5, "1.5"),
      ("a1".dropFirst(), true, 1, 1, "1"), ("2.0.1", false, 2, 2, "2.0.1"),
    ]
    for (value, flag, integer, double, text) in rows {
      defaults.set(value, forKey: "k")
      #expect(defaults.bool(forKey: "k") == flag && defaults.integer(forKey: "k") == integer)
      #expect(defaults.double(forKey: "k") == double && defaults.string(forKey: "k") == text)
    }
    defaults.set("text", forKey: "k")
    #expect(defaults.data(forKey: "k") == nil && defaults.stringArray(forKey: "k") == nil)
  }

  @Test func propertyListsComeBackAsTheirOwnTypes() {
    connectFreshDevice()
    func roundTrips<Value: Equatable>(_ value: Value) -> Bool {
      defaults.setValue(value, forKey: "k")
      return defaults.value(forKey: "k") as? Value == value
    }
    #expect(roundTrips(true) && roundTrips(3) && roundTrips(UInt8(3)) && roundTrips(Float(0.1)))
    #expect(roundTrips(Date(timeIntervalSinceReferenceDate: 1.5)) && roundTrips(Data()))
    #expect(roundTrips([1, 2]) && roundTrips([true]) && roundTrips([String]()))
    #expect(roundTrips(["a": ["b": Data([1])]]) && roundTrips([String: String]()))
    #expect(roundTrips(["a": 1.5]) && roundTrips("é\0"))
  }

  @Test func aURLIsAPathOrAnArchive() throws {
    connectFreshDevice()
    for url in [URL(filePath: NSHomeDirectory() + "/a"), try #require(URL(string: "app://a/b"))] {
      defaults.set(url, forKey: "k")
      #expect(defaults.url(forKey: "k") == url)
      #expect(defaults.string(forKey: "k") == (url.isFileURL ? "~/a" : nil))
    }
  }

  @Test func aRegisteredDefaultServesEverySuiteAndIsNeverSaved() throws {
    connectFreshDevice()
    let suite = try #require(UserDefaults(suiteName: "group.x"))
    defaults.register(defaults: ["registered": 1])
    suite.set(2, forKey: "registered")
    #expect(suite.integer(forKey: "registered") == 2 && defaults.integer(forKey: "registered") == 1)
    suite.set(nil, forKey: "registered")
    #expect(suite.dictionaryRepresentation()["registered"] as? Int == 1)
    #expect(defaults.persistentDomain(forName: "group.x") == nil)
    #expect(UserDefaults(suiteName: UserDefaults.globalDomain) == nil)
  }

  @Test func everyInterfaceReachesTheSameDomain() {
    connectFreshDevice()
    CFPreferencesSetAppValue("a", "one" as CFString, kCFPreferencesCurrentApplication)
    #expect(UserDefaults().string(forKey: "a") == "one")
    defaults.setPersistentDomain(["b": 2], forName: "com.example.app")
    #expect(defaults.object(forKey: "a") == nil)
    #expect(CFPreferencesGetAppIntegerValue("b", "com.example.app", nil) == 2)
    defaults.removePersistentDomain(forName: "com.example.app")
    #expect(defaults.object(forKey: "b") == nil)
  }

  @Test func aSubclassSeesTypedCalls() {
    connectFreshDevice()
    final class Prefixed: UserDefaults {
      override func object(forKey key: String) -> Any? { super.object(forKey: "p." + key) }
      override func set(_ value: Any?, forKey key: String) { super.set(value, forKey: "p." + key) }
    }
    Prefixed().set(true, forKey: "k")
    #expect(Prefixed().bool(forKey: "k") && defaults.bool(forKey: "p.k"))
  }

  @Test func aValueThatIsNoPropertyListEndsTheApp() async {
    await #expect(processExitsWith: .failure) {
      await MainActor.run {
        connectFreshDevice()
        UserDefaults.standard.set(["id": UUID()], forKey: "k")
      }
    }
  }
}
