import AppleFormats
import Basics
import Entitlements
import Foundation
import Scenarios

/// A target's build settings in one configuration, with every level folded in.
struct BuildSettings: Sendable {
  /// With a setting's name after it, the value of one that keydrill cannot know.
  static let standIn: String = "unresolved-"
  private static let longestValue: Int = 1 << 18

  /// Values in which `$(inherited)` is filled in, and other references are not.
  private var definitions: [String: String]
  private var positions: [String: SourcePosition] = [:]
  /// How many levels lie below the one that last set each name.
  private var depths: [String: Int] = [:]
  private var depth: Int = 0
  /// The xcconfig files, each before those that override it.
  var files: [String] = []
  /// The xcconfig files that a build needs and that are not there, each where it is named.
  var absentFiles: [Located<String>] = []
  /// Names that are known to get their value from outside the project.
  var unassigned: Set<String> = []

  init(defaults: [String: String]) {
    definitions = defaults
  }

  var names: [String] { definitions.keys.sorted() }

  func position(of name: String) -> SourcePosition? { positions[name] }

  /// Lays assignments over what is there, each over the one before.
  mutating func apply(_ assignments: [SettingAssignment], configuration: String) throws(InputError)
  {
    for assignment in assignments where assignment.applies(to: configuration) {
      let name = assignment.name
      let lower = definitions[name] ?? ""
      var parts = [assignment.value]
      if assignment.value.utf8.contains(UInt8(ascii: "$")) {
        for reference in ["$(inherited)", "${inherited}", "$inherited", "$(\(name))", "${\(name)}"]
        {
          parts = parts.flatMap { $0.components(separatedBy: reference) }
        }
      }
      guard (parts.count - 1) * lower.utf8.count <= Self.longestValue else {
        throw InputError("\(name) grows without end", at: assignment.position)
      }
      definitions[name] = parts.joined(separator: lower)
      positions[name] = assignment.position
      depths[name] = depth
    }
    depth += 1
  }

  func isSet(_ name: String, above other: String) -> Bool {
    depths[name, default: -1] > depths[other, default: -1]
  }

  mutating func override(with values: [String: String]) {
    definitions.merge(values) { $1 }
  }

  /// Nil when the setting is unset or empty.
  func value(_ name: String) throws(InputError) -> String? {
    guard let definition = definitions[name] else { return nil }
    let value = try expand(definition, at: positions[name]).trimmingCharacters(in: .whitespaces)
    let isQuoted = value.count > 1 && value.hasPrefix("\"") && value.hasSuffix("\"")
    let bare =
      isQuoted && value.count { $0 == "\"" } == 2 ? value.dropFirst().dropLast() : value[...]
    return bare.isEmpty ? nil : String(bare)
  }

  /// A setting that is a list, split at spaces outside quotes.
  func words(_ name: String) throws(InputError) -> [String] {
    let text = try expand(definitions[name] ?? "", at: positions[name])
    var isQuoted = false
    let words = text.split { character in
      if character == "\"" { isQuoted.toggle() }
      return character.isWhitespace && !isQuoted
    }
    return words.map { $0.filter { $0 != "\"" } }
  }

  /// A list that decides which code is compiled, so that no word of it may be unknown.
  func knownWords(_ name: String) throws(InputError) -> [String] {
    let words = try words(name)
    let unknown = words.lazy.compactMap { $0.wholeMatch(of: /(?:-D)?unresolved-(\w+)/)?.1 }.first
    guard let unknown else { return words }
    let file = absentFiles.first.map { ", and \($0.value) is not there" } ?? ""
    throw InputError(
      "\(name) depends on $(\(unknown)), which nothing sets\(file)", at: positions[name],
      help: "make that file, or set it under 'variables' in a scenario")
  }

  func isOn(_ name: String) throws(InputError) -> Bool {
    try value(name)?.first.map("yYtT123456789".contains) ?? false
  }

  func expand(_ text: String, at position: SourcePosition?) throws(InputError) -> String {
    var variables = BuildVariables(definitions, fallback: undefinedValue)
    do {
      return try variables.expand(text)
    } catch {
      throw InputError(error.cause, at: position ?? firstMalformedPosition)
    }
  }

  /// Text that only looks like a reference, such as a price, stays as it is.
  func expanding(_ value: PlistValue, at position: SourcePosition) -> PlistValue {
    switch value {
    case .string(let text) where text.contains("$(") || text.contains("${"):
      .string((try? expand(text, at: position)) ?? text)
    case .array(let elements): .array(elements.map { expanding($0, at: position) })
    case .dictionary(let entries): .dictionary(entries.mapValues { expanding($0, at: position) })
    default: value
    }
  }

  /// Empty, as in Xcode, only where nothing that keydrill cannot see could define it.
  private func undefinedValue(of name: String) -> String {
    let isExternal = unassigned.contains(name) || XcodeDefaults.unknowable.contains(name)
    let mayBeInFile = !absentFiles.isEmpty && name != "inherited"
    return isExternal || mayBeInFile ? Self.standIn + name : ""
  }

  /// One of Xcode's defaults has no line, so what is wrong with it is in a setting that it names.
  private var firstMalformedPosition: SourcePosition? {
    let malformed = positions.keys.sorted().first { name in
      var variables = BuildVariables(definitions, fallback: undefinedValue)
      return (try? variables.expand(definitions[name] ?? "")) == nil
    }
    return malformed.flatMap { positions[$0] }
  }
}
