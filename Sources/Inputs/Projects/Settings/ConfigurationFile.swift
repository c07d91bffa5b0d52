import Basics
import Foundation
import OSSupport

/// Reads an xcconfig file and those that it includes.
struct ConfigurationFile {
  /// Files that include each other twice over would otherwise never end.
  private static let mostFiles: Int = 1000

  private let tree: ProjectTree
  /// Those that were read, each after the ones that it includes.
  private(set) var files: [String] = []
  private(set) var assignments: [SettingAssignment] = []

  /// An absent file sets nothing: signing settings and those of pods are seldom committed.
  init(_ path: String, in tree: ProjectTree) throws(InputError) {
    self.tree = tree
    try read(path, includers: [])
  }

  private mutating func read(_ written: String, includers: [String]) throws(InputError) {
    guard let path = tree.find(written) else { return }
    defer { files.append(path) }
    for (number, line) in Self.statements(in: try tree.text(of: path)) {
      let position = SourcePosition(file: path, line: number)
      guard line.hasPrefix("#") else {
        assignments.append(try Self.assignment(line, at: position))
        continue
      }
      guard let include = line.wholeMatch(of: /#\s*include\??\s*"([^"]+)"\s*;?/) else {
        throw InputError("expected #include \"FILE\"", at: position)
      }
      let included = Paths.join(Paths.parent(of: path), String(include.1))
      guard !(includers + [path]).contains(included), includers.count < 32,
        files.count < Self.mostFiles
      else { throw InputError("these xcconfig files include each other", at: position) }
      try read(included, includers: includers + [path])
    }
  }

  /// The lines that say something, without comments, and joined where one ends in a backslash.
  private static func statements(in text: String) -> [(number: Int, text: String)] {
    var statements: [(number: Int, text: String)] = []
    var continues = false
    for (index, raw) in text.split(separator: "\n", omittingEmptySubsequences: false).enumerated() {
      let code = raw[..<(raw.range(of: "//")?.lowerBound ?? raw.endIndex)]
      let line = code.trimmingCharacters(in: .whitespaces)
      let kept = line.hasSuffix("\\") ? String(line.dropLast()) : line
      if continues {
        statements[statements.count - 1].text += " " + kept
      } else if !line.isEmpty {
        statements.append((index + 1, kept))
      }
      continues = line.hasSuffix("\\")
    }
    return statements
  }

  /// The error does not quote the line, since these files often hold API keys.
  private static func assignment(_ line: String, at position: SourcePosition) throws(InputError)
    -> SettingAssignment
  {
    var isInCondition = false
    let equals = line.firstIndex { character in
      if character == "[" || character == "]" { isInCondition = character == "[" }
      return character == "=" && !isInCondition
    }
    let mistake = InputError("expected NAME = VALUE or NAME[sdk=PATTERN] = VALUE", at: position)
    guard let equals else { throw mistake }
    let rest = line[equals...].dropFirst()
    let value = (rest.hasSuffix(";") ? rest.dropLast() : rest).trimmingCharacters(in: .whitespaces)
    guard let assignment = SettingAssignment(key: line[..<equals], value: value, at: position)
    else { throw mistake }
    return assignment
  }
}
