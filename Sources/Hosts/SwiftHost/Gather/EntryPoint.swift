import Foundation
import Scenarios
import Staging
import SyntaxFacts

/// Turns a scenario's `launch`, `read`, `accepts`, `write` and `erase` into functions, and writes
/// the `main` that hands them to the launcher.
struct EntryPoint {
  /// One snippet as a function.
  private struct Entry {
    /// What becomes of the value of the last expression.
    enum Result: String {
      case returned = "return"
      case reported = "KeydrillLauncher.writeResult ="
    }

    let signature: String
    let snippet: Snippet
    let result: Result?

    /// Hands on the value of the last statement, if that is an expression, with `try await`.
    func deliver(_ text: String, _ detail: FileDetail) -> String {
      let body = detail.declarations.values.flatMap(\.bodies).first
      guard let result, let last = body?.statements.last, let offset = last.expressionOffset,
        last.form != .exit || result == .returned
      else { return text }
      let prefix = last.form == .exit ? "" : result.rawValue + " "
      var bytes = Array(text.utf8)
      bytes.insert(contentsOf: (prefix + "try await ").utf8, at: offset)
      return String(decoding: bytes, as: UTF8.self)
    }
  }

  private let spec: SwiftSpec
  private let reads: [(key: String, value: Snippet)]
  private let accepts: [(key: String, value: Snippet)]
  private let writes: [(key: String, value: Snippet)]
  private let erases: [(key: String, value: Snippet)]

  init(_ spec: SwiftSpec) {
    self.spec = spec
    reads = spec.reads.sorted { $0.key < $1.key }
    accepts = spec.accepts.sorted { $0.key < $1.key }
    writes = spec.writes.sorted { $0.key < $1.key }
    erases = spec.erases.sorted { $0.key < $1.key }
  }

  /// The modules that the snippets import themselves.
  var imports: Set<String> {
    Set(entries.flatMap { Self.lines(of: $0.snippet.code).compactMap(Self.importedModule) })
      .union(spec.probeImports)
  }

  /// One file for each snippet, with its code on the lines that it has in the scenario.
  func functions(importing modules: Set<String>, parser: SourceParser) throws -> [OutlinedFile] {
    let testable =
      entries.flatMap { Self.lines(of: $0.snippet.code) }
      .filter { $0.contains("@testable") }.compactMap(Self.importedModule)
      + spec.probeImports
    let imports = modules.sorted().map {
      (testable.contains($0) ? "@testable " : "") + "import \($0); "
    }
    .joined()
    let texts = entries.map { entry in
      let position = entry.snippet.position
      let indent = String(repeating: " ", count: (position.column ?? 1) - 1)
      let body = Self.lines(of: entry.snippet.code).map {
        Self.importedModule($0) == nil ? indent + $0 : ""
      }
      let gap = String(repeating: "\n", count: (position.line ?? 1) - 1)
      return
        "\(imports)@MainActor func \(entry.signature) {\(gap)\(body.joined(separator: "\n"))\n}"
    }
    let details = try parser.details(of: texts)
    let files = entries.indices.map { index in
      (entries[index].snippet.position.file, entries[index].deliver(texts[index], details[index]))
    }
    let probeFile = (
      SwiftBuild.probeFile, "import Foundation; " + imports + "\n" + (try probes(parser: parser))
    )
    return try parser.outlines(of: files + (spec.probes.isEmpty ? [] : [probeFile]))
  }

  /// One that does not parse would take the others with it, so it gets a body that only fails to compile.
  private func probes(parser: SourceParser) throws -> String {
    func function(_ number: Int, body: String) -> String {
      "@MainActor func keydrillProbe\(number)(_ input: [Swift.String]) async throws -> Any? {\n\(body)\n}\n"
    }
    let outlines = try parser.wholeOutlines(of: spec.probes.map { function(0, body: $0) })
    return zip(spec.probes, outlines).enumerated().map { number, probe in
      function(number, body: probe.1.hasSyntaxError ? "return notSwift" : probe.0)
    }.joined()
  }

  private var entries: [Entry] {
    var entries: [Entry] = []
    if let launch = spec.launch {
      entries.append(
        Entry(signature: "keydrillLaunch() async throws", snippet: launch, result: nil))
    }
    for (index, read) in reads.enumerated() {
      let signature = "keydrillRead\(index)() async throws -> (any StringOrData)?"
      entries.append(Entry(signature: signature, snippet: read.value, result: .returned))
    }
    for (index, test) in accepts.enumerated() {
      let signature = "keydrillAccepts\(index)(candidate: Swift.String) async throws -> Swift.Bool"
      entries.append(Entry(signature: signature, snippet: test.value, result: .returned))
    }
    for (index, write) in writes.enumerated() {
      let signature = "keydrillWrite\(index)(new: Swift.String) async throws"
      entries.append(Entry(signature: signature, snippet: write.value, result: .reported))
    }
    for (index, erase) in erases.enumerated() {
      let signature = "keydrillErase\(index)() async throws"
      entries.append(Entry(signature: signature, snippet: erase.value, result: .reported))
    }
    return entries
  }

  func main(observesLock: Bool) -> String {
    var lines = ["entries.observesLock = \(observesLock)"]
    if spec.launch != nil { lines.append("entries.launch = keydrillLaunch") }
    lines += reads.indices.map {
      "entries.reads[\(reads[$0].key.debugDescription)] = keydrillRead\($0)"
    }
    lines += accepts.indices.map {
      "entries.accepts[\(accepts[$0].key.debugDescription)] = keydrillAccepts\($0)"
    }
    lines += writes.indices.map {
      "entries.writes[\(writes[$0].key.debugDescription)] = keydrillWrite\($0)"
    }
    lines += erases.indices.map {
      "entries.erases[\(erases[$0].key.debugDescription)] = keydrillErase\($0)"
    }
    lines += spec.probes.indices.map { "entries.probes.append(keydrillProbe\($0))" }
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

  private static func lines(of code: String) -> [Substring] {
    code.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
  }

  private static func importedModule(_ line: Substring) -> String? {
    let words = line.split(separator: " ").drop { $0 == "@testable" }
    return words.count == 2 && words.first == "import" ? words.last.map(String.init) : nil
  }
}
