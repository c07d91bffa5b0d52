import Foundation
import Wire

/// What the Swift that `check` and `init` write uses to call an app and to look into its results.
@MainActor public enum KeydrillProbe {
  /// Collects what completion handlers are given.
  public final class Results: @unchecked Sendable {
    private var values: [Any?] = []

    public init() {}

    public func add(_ given: Any?...) { values += given }
  }

  private struct NoValue: Error {}

  private static var instances: [ObjectIdentifier: Any] = [:]

  /// The first text or data in a value that is not empty and lies at a path such as `grant.token`.
  public static func part(_ path: String, of value: Any?) -> Data? {
    ResultWalk(value).parts.first { $0.path == path }.map { Data($0.value.exposed) }
  }

  /// Whether any text or data in a value has `text` in it.
  public static func finds(_ text: String, in value: Any?) -> Bool {
    ResultWalk(value).parts.contains { Data($0.value.exposed).range(of: Data(text.utf8)) != nil }
  }

  /// Whether a check of a passcode said yes, by `true` or by returning at all.
  public static func isYes(_ value: Any?) -> Bool { value as? Bool ?? true }

  /// False on a locked device, where no screen appears.
  public static var hasScreen: Bool { Runner.isProtectedDataAvailable }

  /// Lets the work that has been started come to its end.
  public static func settle() async { try? await Task.sleep(for: .seconds(1)) }

  /// The one instance of a type that this launch has, as iOS keeps one app delegate.
  public static func kept<Instance>(_ make: @autoclosure () throws -> Instance) rethrows -> Instance
  {
    if let known = instances[ObjectIdentifier(Instance.self)] as? Instance { return known }
    let instance = try make()
    instances[ObjectIdentifier(Instance.self)] = instance
    return instance
  }

  /// What `guard let` has bound, whether or not the value that stands for its source is optional.
  public nonisolated static func unwrap<Value>(_ value: Value?) throws -> Value {
    guard let value else { throw NoValue() }
    return value
  }

  /// An object, after the statements that set its properties.
  public nonisolated static func configured<Value>(_ value: Value, by set: (Value) throws -> Void)
    rethrows -> Value
  {
    try set(value)
    return value
  }

  /// A value of a type that only decoding can make, with `text` in each of its texts.
  public nonisolated static func decoded<Value: Decodable>(_ type: Value.Type, from text: String)
    throws -> Value
  {
    // An optional field may have a form that no made-up text has.
    try (try? InventingDecoder(text: text, fillsOptionals: true).value(of: type))
      ?? InventingDecoder(text: text, fillsOptionals: false).value(of: type)
  }

  /// The same for the same text, in every build.
  public nonisolated static func uuid(_ text: String) -> UUID { UUID(seed: 0, name: text) }

  /// A JSON Web Token with the usual claims, far from its expiry, and `text` for its signature.
  public nonisolated static func webToken(_ text: String) -> String {
    let parts = [
      #"{"alg":"HS256","typ":"JWT"}"#,
      #"{"iss":"https://example.com/app","sub":"user","aud":"app","iat":1000000000,"exp":4000000000}"#,
    ]
    let encoded = parts.map { Data($0.utf8).base64EncodedString().filter { $0 != "=" } }
    return (encoded + [text]).joined(separator: ".")
  }

  public nonisolated static func url(_ text: String) -> URL {
    let host = text.filter { $0.isASCII && ($0.isLetter || $0.isNumber) }
    return URL(string: "https://\(host).example.com") ?? URL(fileURLWithPath: host)
  }
}
