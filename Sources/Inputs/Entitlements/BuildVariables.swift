import AppleFormats

/// Expands Xcode build settings: `$(NAME)`, `${NAME}`, `$NAME`, nested names and operators.
package struct BuildVariables {
  private let values: [String: String]
  private let takesUnknownAsEmpty: Bool
  /// Settings that were asked for and have no value, in the order met.
  private(set) var unknown: [String] = []
  private var unknownUses: Int = 0
  /// Counts references, since a few settings that each name the next twice would never finish.
  private var budget: Int = 10_000

  /// Xcode takes an unknown setting as empty, which is right only if `values` holds all of them.
  package init(_ values: [String: String], takingUnknownAsEmpty: Bool = false) {
    self.values = values
    takesUnknownAsEmpty = takingUnknownAsEmpty
  }

  /// The settings that a text names, but for those whose names are built from others.
  package static func names(in text: String) -> [String] {
    text.matches(of: /\$[({]?(\w+)/).map { String($0.1) }
  }

  package mutating func expand(_ text: String) throws(Malformed) -> String {
    var rest = text[...]
    return try expand(&rest, until: nil, within: [], depth: 0)
  }

  private mutating func expand(
    _ rest: inout Substring, until closer: Character?, within active: [String], depth: Int
  ) throws(Malformed) -> String {
    var result = ""
    while let character = rest.popFirst() {
      if character == closer { return result }
      guard character == "$", let next = rest.first, "({_".contains(next) || next.isLetter else {
        result.append(character)
        continue
      }
      budget -= 1
      guard depth < 32, budget > 0 else { throw Malformed("build variables nest too deeply") }
      let usesBefore = unknownUses
      let reference: String
      if next == "(" || next == "{" {
        rest.removeFirst()
        reference = try expand(
          &rest, until: next == "(" ? ")" : "}", within: active, depth: depth + 1)
      } else {
        reference = String(rest.prefix { $0.isLetter || $0.isNumber || $0 == "_" })
        rest.removeFirst(reference.count)
      }
      // A name built from an unknown setting is not a name to ask for.
      if unknownUses == usesBefore {
        result += try value(of: reference, within: active, depth: depth)
      }
    }
    guard closer == nil else { throw Malformed("a build variable has no closing bracket") }
    return result
  }

  private mutating func value(
    of reference: String, within active: [String], depth: Int
  ) throws(Malformed) -> String {
    let parts = reference.split(separator: ":", omittingEmptySubsequences: false).map(String.init)
    // An xcconfig file has no other way to write `//` than `/$()/`.
    guard let name = parts.first, !name.isEmpty || takesUnknownAsEmpty else {
      throw Malformed("a build variable has no name")
    }
    guard !active.contains(name) else { throw Malformed("$(\(name)) is defined by itself") }
    guard var definition = values[name]?[...] ?? (takesUnknownAsEmpty ? "" : nil) else {
      unknownUses += 1
      if !unknown.contains(name) { unknown.append(name) }
      return ""
    }
    var value = try expand(&definition, until: nil, within: active + [name], depth: depth + 1)
    for operation in parts.dropFirst() { value = try Self.apply(operation, to: value) }
    return value
  }

  private static func apply(_ operation: String, to value: String) throws(Malformed) -> String {
    func replacing(with filler: Character, unless isAllowed: (Character) -> Bool) -> String {
      String(
        value.map { isAllowed($0) || ($0.isASCII && ($0.isLetter || $0.isNumber)) ? $0 : filler })
    }
    switch operation {
    case "lower": return value.lowercased()
    case "upper": return value.uppercased()
    case "rfc1034identifier": return replacing(with: "-") { $0 == "." }
    case "identifier": return replacing(with: "_") { _ in false }
    case "c99extidentifier": return replacing(with: "_") { $0.isLetter }
    case "standardizepath", "quote": return value
    case "file": return value.split(separator: "/").last.map(String.init) ?? ""
    case "dir": return value.lastIndex(of: "/").map { String(value[...$0]) } ?? "./"
    case "suffix": return value.lastIndex(of: ".").map { String(value[$0...]) } ?? ""
    case "base":
      let file = try apply("file", to: value)
      return String(file[..<(file.lastIndex(of: ".") ?? file.endIndex)])
    case _ where operation.hasPrefix("default="):
      return value.isEmpty ? String(operation.dropFirst("default=".count)) : value
    default:
      throw Malformed(
        "the build variable operator ':\(operation)' is not supported",
        help: "pass the built app, in which Xcode has expanded it")
    }
  }
}
