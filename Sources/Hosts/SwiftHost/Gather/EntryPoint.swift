import Foundation
import Scenarios
import SourceLexer

/// Turns a scenario's `launch`, `read` and `write` into functions, and writes the `main` that hands
/// them to the launcher.
struct EntryPoint {
  private static let statementKeywords: Set<String> = [
    "let", "var", "if", "guard", "switch", "do", "for", "while", "repeat", "throw", "defer",
    "func", "struct", "class", "enum", "actor", "typealias", "return", "_",
  ]
  /// Words that carry on the statement of the line before.
  private static let continuations: Set<String> = ["else", "catch", "as", "is", "where"]

  private let spec: SwiftSpec
  private let reads: [(key: String, value: Snippet)]
  private let writes: [(key: String, value: Snippet)]

  init(_ spec: SwiftSpec) {
    self.spec = spec
    reads = spec.reads.sorted { $0.key < $1.key }
    writes = spec.writes.sorted { $0.key < $1.key }
  }

  /// The modules that the snippets import themselves.
  var imports: Set<String> {
    let snippets = [spec.launch].compactMap { $0 } + (reads + writes).map(\.value)
    return Set(snippets.flatMap { Self.lines(of: $0.code).compactMap(Self.importedModule) })
  }

  /// One file for each snippet, with its code on the lines that it has in the scenario.
  func functions(importing modules: Set<String>) -> [(path: String, text: String)] {
    let imports = modules.sorted().map { "import \($0); " }.joined()
    func file(_ signature: String, _ snippet: Snippet, _ code: String) -> (String, String) {
      let indent = String(repeating: " ", count: (snippet.position.column ?? 1) - 1)
      let body = Self.lines(of: code).map { Self.importedModule($0) == nil ? indent + $0 : "" }
      let gap = String(repeating: "\n", count: (snippet.position.line ?? 1) - 1)
      let text = "\(imports)@MainActor func \(signature) {\(gap)\(body.joined(separator: "\n"))\n}"
      return (snippet.position.file, text)
    }
    var files = spec.launch.map { [file("keydrillLaunch() async throws", $0, $0.code)] } ?? []
    for (index, read) in reads.enumerated() {
      let code = Self.prefixingLastExpression(of: read.value.code, with: "return")
      let signature = "keydrillRead\(index)() async throws -> (any StringOrData)?"
      files.append(file(signature, read.value, code))
    }
    for (index, write) in writes.enumerated() {
      let code = Self.prefixingLastExpression(
        of: write.value.code, with: "KeydrillLauncher.writeResult =")
      files.append(file("keydrillWrite\(index)(new: Swift.String) async throws", write.value, code))
    }
    return files
  }

  func main(observesLock: Bool) -> String {
    var lines = ["entries.observesLock = \(observesLock)"]
    if spec.launch != nil { lines.append("entries.launch = keydrillLaunch") }
    lines += reads.indices.map {
      "entries.reads[\(reads[$0].key.debugDescription)] = keydrillRead\($0)"
    }
    lines += writes.indices.map {
      "entries.writes[\(writes[$0].key.debugDescription)] = keydrillWrite\($0)"
    }
    lines += spec.appGroups.map { "entries.appGroups.append(\($0.debugDescription))" }
    return """
      @_cdecl("main") public func keydrillMain() -> Swift.Int32 {
        var entries = KeydrillEntries()
        \(lines.joined(separator: "\n  "))
        KeydrillLauncher.run(entries)
      }

      """ + secretFunction
  }

  private var secretFunction: String {
    let refusal = """
      @available(*, unavailable, message: "the build under test must find each secret in storage")
      """
    return """
      \(spec.mayUseSecrets ? "" : refusal)
      @_disfavoredOverload
      func secret(_ name: Swift.String, keydrill: Swift.Void = ()) -> Swift.String {
        KeydrillLauncher.secret(name)
      }

      """
  }

  /// Puts `prefix` and `try await` before the last statement, if that is an expression.
  private static func prefixingLastExpression(of code: String, with prefix: String) -> String {
    let source = LexedSource(code)
    var last = 0
    var index = 0
    while index < source.tokens.count {
      let (before, token) = (source[index - 1], source[index])
      let endsExpression =
        before.kind != .symbol || before.closesGroup || ["?", "!"].contains(before.text)
      let canStart = token.kind != .symbol && !continuations.contains(token.text)
      if before.text == ";" || (token.startsLine && endsExpression && canStart) { last = index }
      index = source.index(skipping: index)
    }
    let isReturn = source[last].text == "return" && prefix == "return"
    let start = isReturn ? source[last + 1] : source[last]
    guard start.kind != .end, start.kind != .directive, !statementKeywords.contains(start.text)
    else { return code }
    let inserted = (isReturn ? "" : prefix + " ") + "try await "
    var bytes = source.bytes
    bytes.insert(contentsOf: inserted.utf8, at: start.bytes.lowerBound)
    return String(decoding: bytes, as: UTF8.self)
  }

  private static func lines(of code: String) -> [Substring] {
    code.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
  }

  private static func importedModule(_ line: Substring) -> String? {
    let words = line.split(separator: " ").drop { $0 == "@testable" }
    return words.count == 2 && words.first == "import" ? words.last.map(String.init) : nil
  }
}
