import Foundation
import Wire

/// Runs typical code once in the parent, so that no launch has to fill the runtime's caches of
/// types and conformances, which costs far more than a migration does.
///
/// Nothing here may start a thread or leave state that the app could see.
enum WarmUp {
  private struct Sample: Codable {
    var text: String = "text"
    var number: Int = 1
    var data: Data? = Data([1])
    var date: Date = Date(timeIntervalSince1970: 0)
  }

  /// Sends each call through the codec, and answers it with `value`.
  private struct Echo: RunnerConnection {
    var value: StoredValue

    func send(_ call: StorageCall) -> StorageReply {
      _ = BuildMessage.call(call, site: Channel.site(kd_site), context: CallContext()).frame
      var order = LaunchOrder()
      order.secrets = ["": SecretBytes([])]
      order.reads = [""]
      order.files.files = [FilePath(path: ""): SecretBytes([])]
      order.standardDefaults = ["": value]
      var presumer = Presumer(order)
      _ = presumer.reply(to: call, isProtectedDataAvailable: true)
      order.rehearsedReplies = [StorageReply(.success, value: value)]
      let frame = HostMessage.start(order).frame
      var frames = WireFrames()
      _ = frames.receive { buffer, _ in
        buffer?.copyMemory(from: frame, byteCount: frame.count)
        return frame.count
      }
      _ = try? frames.nextHostMessage()
      return order.rehearsedReplies[0]
    }

    func log(_ text: String) {}
    func fillRandom(_ buffer: UnsafeMutableRawBufferPointer) {}
    func containerURL(group: String) -> URL? { nil }
  }

  static func run(containers: Containers) {
    let scalars: [String: StoredValue] = [
      "a": .text("a"), "b": .data(SecretBytes([1])), "c": .bool(true), "d": .integer(1),
      "e": .date(0), "f": .real(0.5),
    ]
    for value in Array(scalars.values) + [.dictionary(scalars), .array([.dictionary(scalars)])] {
      Runner.connection = Echo(value: value)
      useStorage()
    }
    Runner.connection = nil
    useFoundation()
    useCollections()
    Channel.warmUp()
    Lifecycle.warmUp(containers: containers)
    kd_prepare_modules()
  }

  private static func useStorage() {
    let values: [CFString: Any] = [
      kSecClass: kSecClassGenericPassword, kSecAttrService: "a", kSecValueData: Data([1]),
      kSecReturnData: true, kSecReturnAttributes: kCFBooleanTrue as Any, kSecMatchLimit: 1,
      kSecAttrAccount: kSecMatchLimitOne as String, kSecAttrGeneric: Optional(Data()) as Any,
    ]
    let byText = Dictionary(uniqueKeysWithValues: values.map { ($0.key as String, $0.value) })
    var result: CFTypeRef?
    SecItemAdd(values as CFDictionary, nil)
    SecItemUpdate(byText as CFDictionary, byText.mapValues { $0 as AnyObject } as CFDictionary)
    SecItemDelete([kSecValueData: Data()] as CFDictionary)
    SecItemCopyMatching([kSecClass as String: "a"] as CFDictionary, &result)
    let defaults = UserDefaults(suiteName: "warm-up")
    for value in [result, defaults?.object(forKey: "a")] {
      _ = (value as? Data, value as? String, value as? Int, value as? Bool, value as? Date)
      _ = (value as? [String: Any], value as? [[String: Any]], value as? [CFString: Any])
      _ = (value as? NSDictionary, value as? [[CFString: Any]], "\(value ?? 0)")
    }
    _ = (result as? Data, result as? [String: Any], result as? [[String: Any]])
    _ = (defaults?.string(forKey: "a"), defaults?.integer(forKey: "a"), defaults?.bool(forKey: "a"))
    for value: Any in ["a", Data(), 1, true] { defaults?.set(value, forKey: "a") }
    _ = (UserDefaults.standard, ["a": 1] as [String: Any], ["a": "a"] as CFDictionary)
  }

  /// The ways in which queries are commonly put together and results compared.
  private static func useCollections() {
    let (constants, texts): ([CFString: Any], [String: Any]) = ([kSecClass: 1], ["a": 1])
    _ = (constants.merging([kSecAttrAccount: 1]) { $1 }, texts.merging(["b": 1]) { $1 })
    for name in (0..<2).map({ "a\($0)" }) { _ = name.isEmpty }
    for (key, value) in texts { _ = (key, value) }
    _ = (Optional(Data([1])) == Data([1]), Optional("a") == "a", ["a"].contains("a"))
  }

  private static func useFoundation() {
    #if !canImport(Darwin)
      DataDescription.install()
    #endif
    _ = Bundle.main.bundleIdentifier
    _ = String(data: "a".data(using: .utf8) ?? Data("a".utf8), encoding: .utf8)
    _ = try? JSONDecoder().decode(Sample.self, from: JSONEncoder().encode(Sample()))
    _ = (String(format: "%d", 1), "\(Int32(1))", NSError(domain: "a", code: 1) as any Error)
    NotificationCenter.default.post(name: UserDefaults.didChangeNotification, object: nil)
  }
}
