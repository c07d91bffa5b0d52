import Foundation
import Wire

/// How the typed getters of `UserDefaults` convert. Linux's own Foundation differs from iOS here.
extension StoredValue {
  var asString: String? {
    switch self {
    case .string(let bytes): bytes.exposedText
    case .bool, .integer: asInteger.map(String.init)
    case .real(let number): Int(exactly: number).map(String.init) ?? String(number)
    default: nil
    }
  }

  var asBool: Bool? {
    guard case .string(let bytes) = self else { return asDouble.map { $0 != 0 } }
    if ["YES", "1", "true"].contains(bytes.exposedText) { return true }
    // Apple documents only those three, and other spellings of them may well count.
    if ["yes", "true"].contains(bytes.exposedText.lowercased()) {
      Runner.unsupported("bool(forKey:) of text such as 'Yes' or 'TRUE'")
    }
    return false
  }

  /// Text gives the number that it begins with, so "2.0.1" is 2.
  var asInteger: Int? {
    if case .integer(let number) = self { return Int(number) }
    if case .string(let text) = self { return NSString(string: text.exposedText).integerValue }
    return asDouble.flatMap { Int(exactly: $0.rounded(.towardZero)) }
  }

  var asDouble: Double? {
    switch self {
    case .bool(let flag): flag ? 1 : 0
    case .integer(let number): Double(number)
    case .real(let number): number
    case .string(let text): NSString(string: text.exposedText).doubleValue
    default: nil
    }
  }
}

/// A URL in `UserDefaults`: a file's path, with `~` for the container, or else an archive.
enum StoredURL {
  static func encode(_ url: URL) -> Any? {
    guard url.isFileURL else {
      return try? NSKeyedArchiver.archivedData(
        withRootObject: url as NSURL, requiringSecureCoding: true)
    }
    let home = NSHomeDirectory()
    return url.path.hasPrefix(home + "/") ? "~" + url.path.dropFirst(home.count) : url.path
  }

  static func decode(_ object: Any) -> URL? {
    if let path = object as? String {
      return URL(
        fileURLWithPath: path.hasPrefix("~/") ? NSHomeDirectory() + path.dropFirst() : path)
    }
    guard let archive = object as? Data else { return nil }
    return (try? NSKeyedUnarchiver.unarchivedObject(ofClass: NSURL.self, from: archive)) as URL?
  }
}
