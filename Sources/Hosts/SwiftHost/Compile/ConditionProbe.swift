import Basics
import Foundation
import OSSupport
import SyntaxFacts

/// Asks the compiler what it would tell the `#if` conditions in some texts about itself.
struct ConditionProbe {
  let compiler: Compiler
  /// Those of a module's that change the language's version or features.
  let flags: [String]

  func answers(for texts: [String]) throws -> CompilerAnswers {
    let version = compiler.toolchain.numbers
    let isLatestMode = flags.contains(["-swift-version", "6"])
    return CompilerAnswers(
      compilerVersion: version, languageVersion: isLatestMode ? version : [5, 10],
      trueTests: try holding(Self.tests(in: texts)))
  }

  /// Each as `hasFeature(Name)` or `hasAttribute(name)`. `$Name` is the older way to ask the first.
  private static func tests(in texts: [String]) -> [String] {
    var tests: Set<String> = []
    for text in texts where text.utf8.contains("#if".utf8) {
      // A condition can go on over several lines, so all are searched.
      for line in text.utf8.split(separator: 0x0A) where mayHoldTest(line) {
        for match in String(decoding: line, as: UTF8.self).matches(
          of: /(hasFeature|hasAttribute)\s*\(\s*([A-Za-z_]\w*)|\$([A-Z]\w*)/)
        {
          tests.insert("\(match.1 ?? "hasFeature")(\(match.2 ?? match.3 ?? ""))")
        }
      }
    }
    return tests.sorted()
  }

  private static func mayHoldTest(_ line: Substring.UTF8View) -> Bool {
    let followsDollar = zip(line, line.dropFirst()).contains { $0 == 0x24 && $1 >= 0x41 }
    return followsDollar || line.contains("hasFeature".utf8) || line.contains("hasAttribute".utf8)
  }

  private func holding(_ tests: [String]) throws -> [String] {
    guard !tests.isEmpty else { return [] }
    let folder = try TemporaryFolder()
    defer { folder.remove() }
    let probe = tests.enumerated().map { "#if \($1)\n#warning(\"holds \($0).\")\n#endif\n" }
    try AtomicFile.write(Data(probe.joined().utf8), to: folder.path + "/Probe.swift")
    let arguments = ["-frontend", "-typecheck", "-parse-stdlib", "-diagnostic-style", "llvm"]
    let result = try compiler.toolchain.run(
      "swiftc", arguments + flags + ["Probe.swift"], in: folder.path)
    // A name that is a keyword is an error, and its test does not hold. A crash tells nothing.
    guard result.status <= 1 else {
      throw NoVerdict("swiftc cannot say how it answers '#if': \(result.errorText)")
    }
    return tests.indices.filter { result.errorText.contains("warning: holds \($0).") }
      .map { tests[$0] }
  }
}
