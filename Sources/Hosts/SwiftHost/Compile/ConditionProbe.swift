import Basics
import Foundation
import OSSupport
import SourceLexer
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
    let sources = texts.filter { strstr($0, "#if") != nil }.map { LexedSource($0) }
    let tests = sources.flatMap { source in
      source.tokens.indices.compactMap { test(at: $0, in: source) }
    }
    return Set(tests).sorted()
  }

  private static func test(at index: Int, in source: LexedSource) -> String? {
    let word = source[index].text
    if word.hasPrefix("$"), word.dropFirst().first?.isUppercase == true {
      return "hasFeature(\(word.dropFirst()))"
    }
    guard word == "hasFeature" || word == "hasAttribute", source[index + 1].text == "(",
      source[index + 2].isWord
    else {
      return nil
    }
    return "\(word)(\(source[index + 2].text))"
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
