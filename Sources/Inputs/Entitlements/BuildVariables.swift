import AppleFormats

/// Expands Xcode build settings: `$(NAME)`, `${NAME}`, `$NAME`, nested names and operators.
package struct BuildVariables {
  private let values: [String: String]
  private let fallback: ((String) -> String)?
  /// Settings that were asked for and have no value, in the order met.
  private(set) var unknown: [String] = []
  private var unknownUses: Int = 0
  /// Counts references, since a few settings that each name the next twice would never finish.
  private var budget: Int = 10_000

  /// `fallback` gives the value of a setting that `values` lack. With none, that is `unknown`.
  package init(_ values: [String: String], fallback: ((String) -> String)? = nil) {
    self.values = values
    self.fallback = fallback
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
    guard let name = parts.first, !name.isEmpty || fallback != nil else {
      throw Malformed("a build variable has no name")
    }
    guard !active.contains(name) else { throw Malformed("$(\(name)) is defined by itself") }
    let mayBeUnset = name.isEmpty || parts.contains { $0.hasPrefix("default=") }
    let assumed = fallback.map { mayBeUnset ? "" : $0(name) }
    guard var definition = (values[name] ?? assumed)?[...] else {
      unknownUses += 1
      if !unknown.contains(name) { unknown.append(name) }
      return ""
    }
    var value = try expand(&definition, until: nil, within: active + [name], depth: depth + 1)
    for operation in parts.dropFirst() { value = try BuildOperator.apply(operation, to: value) }
    return value
  }
}
