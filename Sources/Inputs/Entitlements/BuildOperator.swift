import AppleFormats
import Foundation
import OSSupport

/// What may follow a build variable's name, as in `$(NAME:lower)` and `$(NAME:default=x)`.
enum BuildOperator {
  static func apply(_ operation: String, to value: String) throws(Malformed) -> String {
    let parts = operation.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
    let result =
      parts.count == 2
      ? replace(parts[0], of: value, with: String(parts[1])) : retrieve(operation, from: value)
    guard let result else {
      throw Malformed(
        "the build variable operator ':\(parts[0])' is not supported",
        help: "pass the built app, in which Xcode has expanded it")
    }
    return result
  }

  private static func retrieve(_ name: String, from value: String) -> String? {
    switch name {
    case "lower": value.lowercased()
    case "upper": value.uppercased()
    case "rfc1034identifier": identifier(value, filler: "-")
    case "identifier": identifier(value, filler: "_")
    case "c99extidentifier": identifier(value, filler: "_", keepsAnyLetter: true)
    case "quote": value
    case "standardizepath": value.isEmpty ? "" : Paths.join("", value)
    case "file": file(value)
    case "dir": folder(value).isEmpty ? "./" : folder(value)
    case "suffix": suffix(value)
    case "base": String(file(value).dropLast(suffix(value).count))
    case "not": value == "YES" ? "NO" : "YES"
    case "truncatedversion": value.split(separator: ".").prefix(3).joined(separator: ".")
    case "__md5": MD5Digest.hex(value)
    case "__stripslash": String(value.trimmingPrefix("/"))
    default: nil
    }
  }

  private static func replace(_ name: Substring, of value: String, with other: String) -> String? {
    let areAbsolute = value.hasPrefix("/") && other.hasPrefix("/")
    let result: String
    switch name {
    case "default": return value.isEmpty ? other : value
    case "dir": result = Paths.join(other, file(value))
    case "file": result = folder(value) + other
    case "base": result = folder(value) + other + suffix(value)
    case "suffix":
      let new = other.contains(".") ? suffix(other) : "." + other
      result = value.dropLast(suffix(value).count) + new
    case "relativeto":
      result = areAbsolute ? Paths.join(".", Paths.relative(other, to: value)) : value
    case "isancestor":
      let (path, above) = (Paths.components(of: value), Paths.components(of: other))
      result = areAbsolute && path.dropLast().starts(with: above) ? "YES" : "NO"
    default: return nil
    }
    return value.isEmpty ? "" : result
  }

  private static func identifier(_ value: String, filler: Character, keepsAnyLetter: Bool = false)
    -> String
  {
    let characters = value.enumerated().map { index, character in
      let isLetter = character.isLetter && (character.isASCII || keepsAnyLetter)
      let isLaterDigit = character.isASCII && character.isNumber && index > 0
      return isLetter || isLaterDigit ? character : filler
    }
    return String(characters)
  }

  private static func file(_ path: String) -> String { Paths.components(of: path).last ?? "" }

  /// With its slash, or empty.
  private static func folder(_ path: String) -> String {
    path.lastIndex(of: "/").map { String(path[...$0]) } ?? ""
  }

  private static func suffix(_ path: String) -> String {
    let name = file(path)
    return name.lastIndex(of: ".").map { String(name[$0...]) } ?? ""
  }
}
