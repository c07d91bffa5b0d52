import Foundation
import SourceLexer

/// Turns the compiler's "cannot find" errors into what to add to the scenario.
package enum MissingDeclarations {
  private enum Missing: Hashable {
    case module(String)
    case name(String, isType: Bool)
    case member(String, of: String)
  }

  private static let undeclared: String = "no project file declares"
  private static let mostAdvice: Int = 12
  private static let typeKeywords: Set<String> = [
    "class", "struct", "enum", "protocol", "actor", "typealias",
  ]

  /// One line of advice for each missing name. `projectFiles` are the files not yet in the build.
  package static func advice(
    forCompilerOutput output: String, projectFiles: [(path: String, text: String)]
  ) -> [String] {
    var seen: Set<Missing> = []
    let missing = output.split(whereSeparator: \.isNewline).compactMap(parse)
      .filter { seen.insert($0).inserted }
    let files = projectFiles.sorted { $0.path < $1.path }
    var given: Set<String> = []
    return missing.prefix(mostAdvice).map { advice(for: $0, files: files) }
      .filter { given.insert($0).inserted }
  }

  /// Whether a line of advice says where in the project the name is.
  package static func namesFile(_ advice: String) -> Bool { !advice.hasPrefix(undeclared) }

  private static func parse(_ line: Substring) -> Missing? {
    guard let error = line.range(of: "error: ") else { return nil }
    let message = line[error.upperBound...]
    let parts = message.split(separator: "'", omittingEmptySubsequences: false).map(String.init)
    guard parts.count >= 3 else { return nil }
    switch parts[0] {
    case "no such module ": return .module(parts[1])
    case "cannot find type ", "unknown attribute ": return .name(parts[1], isType: true)
    case "cannot find ": return .name(parts[1], isType: parts[1].first?.isUppercase == true)
    default:
      guard parts.count >= 5, parts[2] == " has no member " else { return nil }
      return .member(
        parts[3], of: String(parts[1].trimmingPrefix("any ").prefix { $0 != "<" && $0 != "?" }))
    }
  }

  private static func advice(for missing: Missing, files: [(path: String, text: String)]) -> String
  {
    switch missing {
    case .module(let name):
      let folders = files.compactMap { file in
        ("/" + file.path).range(of: "/\(name)/", options: .backwards)
          .map { String(("/" + file.path)[..<$0.upperBound].dropFirst().dropLast()) }
      }
      if let folder = folders.first {
        return
          "the module '\(name)' seems to be in \(folder): add 'modules: { \(name): [\(folder)] }'"
      }
      guard !StorageNames.suggestsStorage(name) else {
        return "'\(name)' is what has to be judged, so check it out and list it in 'packages'"
      }
      return "write a stand-in that declares what the code uses from '\(name)' as public, and add "
        + "'modules: { \(name): [StandIns/\(name).swift] }'"
    case .name(let name, let isType):
      if let path = file(declaring: name, in: nil, among: files) { return found(name, in: path) }
      if let header = files.first(where: { declaresInObjectiveC(name, $0) }) {
        return "'\(name)' is Objective-C (\(header.path)), which keydrill cannot compile: "
          + "add a Swift stand-in to 'sources', starting from 'class \(name) {}'"
      }
      return notFound(
        name, standIn: isType ? "struct \(name) {}" : "func \(name)(_ arguments: Any...) {}")
    case .member(let name, let type):
      let owner = type.split(separator: ".").last.map(String.init) ?? type
      if let path = file(declaring: name, in: owner, among: files) {
        return found("\(type).\(name)", in: path)
      }
      return notFound("\(type).\(name)", standIn: "extension \(type) { /* \(name) */ }")
    }
  }

  private static func found(_ name: String, in path: String) -> String {
    "'\(name)' is declared in \(path): add that file to 'sources', or write a stand-in"
  }

  private static func notFound(_ name: String, standIn: String) -> String {
    guard !StorageNames.suggestsStorage(name) else {
      return "\(undeclared) '\(name)': list the code that does in 'sources' or 'packages'"
    }
    return "\(undeclared) '\(name)': add a stand-in to 'sources', starting from '\(standIn)'"
  }

  private static func declaresInObjectiveC(_ name: String, _ file: (path: String, text: String))
    -> Bool
  {
    !file.path.hasSuffix(".swift")
      && [" ", ":", "\n"].contains { file.text.contains("@interface \(name)\($0)") }
  }

  /// The first file that declares `name` at its top level, or in an extension of `owner`.
  private static func file(
    declaring name: String, in owner: String?, among files: [(path: String, text: String)]
  ) -> String? {
    files.first { file in
      guard file.path.hasSuffix(".swift"), file.text.contains(name) else { return false }
      let source = LexedSource(file.text)
      guard let owner else { return declares(name, in: source, source.tokens.indices) }
      return source.tokens.indices.contains { index in
        guard source[index].text == "extension",
          let brace = source.tokens[index...].firstIndex(where: { $0.text == "{" }),
          source.tokens[index..<brace].contains(where: { $0.text == owner })
        else { return false }
        return declares(name, in: source, brace + 1..<source.index(skipping: brace))
      }
    }?.path
  }

  private static func declares(_ name: String, in source: LexedSource, _ scope: Range<Int>) -> Bool
  {
    var index = scope.lowerBound
    while index < scope.upperBound {
      let keyword = source[index].text
      if source[index + 1].text == name, source[index - 1].text != "import",
        typeKeywords.contains(keyword) || ["func", "let", "var"].contains(keyword)
      {
        return true
      }
      index = source.index(skipping: index)
    }
    return false
  }
}
