import Basics
import Foundation
import OSSupport
import Scenarios

/// Reads an xcconfig file and those that it includes.
struct ConfigurationFile {
  /// Files that include each other twice over would otherwise never end.
  private static let mostFiles: Int = 1000

  private let tree: ProjectTree
  private let projectFolder: String
  /// Those that were read, each after the ones that it includes.
  private(set) var files: [String] = []
  private(set) var assignments: [SettingAssignment] = []
  /// Those that a build needs, each where it is named. Signing settings are seldom committed.
  private(set) var absentFiles: [Located<String>] = []

  init(_ path: Located<String>, of project: XcodeProject) throws(InputError) {
    tree = project.tree
    projectFolder = project.folder
    guard let found = tree.find(path.value) else {
      noteAbsent(path)
      return
    }
    try read(found, includers: [])
  }

  /// What CocoaPods would write is known, as far as it bears on the app's code.
  private mutating func noteAbsent(_ path: Located<String>) {
    guard Paths.components(of: path.value).contains("Pods") else {
      absentFiles.append(path)
      return
    }
    let flag = SettingAssignment(
      key: "OTHER_SWIFT_FLAGS", value: "$(inherited) -D COCOAPODS", at: path.position)
    assignments += [flag].compactMap(\.self)
  }

  /// Xcode looks beside each includer, the nearest first, and then beside the project.
  private func find(_ written: String, includers: [String]) -> String? {
    let hasSuffix = Paths.components(of: written).last?.contains(".") == true
    let names = hasSuffix ? [written] : [written, written + ".xcconfig"]
    let folders = includers.reversed().map(Paths.parent) + [projectFolder]
    return folders.flatMap { folder in names.map { Paths.join(folder, $0) } }
      .lazy.compactMap(tree.find).first { !tree.isFolder($0) }
  }

  private mutating func read(_ path: String, includers: [String]) throws(InputError) {
    defer { files.append(path) }
    for (number, line) in Self.statements(in: try tree.text(of: path)) {
      let position = SourcePosition(file: path, line: number)
      guard line.hasPrefix("#") else {
        assignments.append(try Self.assignment(line, at: position))
        continue
      }
      guard let include = line.wholeMatch(of: /#\s*include(\??)\s*"([^"]+)"\s*;?/) else {
        throw InputError("expected #include \"FILE\"", at: position)
      }
      guard let included = find(String(include.2), includers: includers + [path]) else {
        if include.1.isEmpty { noteAbsent(Located(String(include.2), at: position)) }
        continue
      }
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
