import Basics
import FormatSupport
import SourceLexer
import Testing

private func words(_ text: String, _ language: SourceLanguage = .swift) -> [String] {
  LexedSource(text, language: language).tokens.filter(\.isWord).map(\.text)
}

@Test(arguments: [
  "a /* x /* x */ x */ b", "a // x \"\nb", "a // x\rb", #"a "x \" x" b"#, #"a "x\\" b"#,
  ##"a #"x " \(x) x"# b"##, ###"a ##"x "# x"## b"###, ##"a #"""# b"##, "a \"\" b",
  "a \"\"\"\n x \" \"\" \\\"\"\" x\n\"\"\" b", "a #\"\"\"\n\"\"\" x\n\"\"\"# b", "a \"x\nb",
  #""x \(a("x \(b) )")) x""#, ##"#"x \#(a) x"# b"##, #"a = /x"\/x/; b"#, "a(#/x\n\"x/#) b",
  "a\u{A0}b", "a / b", "a/b/2", "a!/b/2", "(1, /) + a / b", "`a` `b`", "\u{FEFF}a b", "#!/x\na b",
  "a +// x\n b", "a = 1/b // x",
  "<<<<<<< x\na\n||||||| x\n=======\r\nb\n>>>>>>> x (x)",
])
func onlyCodeGivesWords(text: String) {
  #expect(words(text) == ["a", "b"])
}

@Test(arguments: [
  "a /* x /* x */ b", #"a '"' b"#, #"a '\'' b"#, #"a @"x \(x" b"#, "a \"x\\\r\nx\" b",
  #"a """x" b"#,
])
func objectiveCHasItsOwnLiteralsAndComments(text: String) {
  #expect(words(text, .objectiveC) == ["a", "b"])
}

@Test func positionsSurviveEveryLineEnding() {
  let source = LexedSource("a\r\n/* \n */ b\r\"\"\"\n\"\"\" é c")
  let found = source.tokens.filter(\.isWord).map { [$0.line, source.column(of: $0)] }
  #expect(found == [[1, 1], [3, 5], [5, 5], [5, 8]])
}

@Test func bracketsAndStringsKnowTheirOtherEnd() {
  let source = LexedSource(#"f("a\(g([1]))", "b") x"#)
  #expect(source[source.index(skipping: 1)].text == "x")
  #expect(source.plainString(at: 2) == nil)
  #expect(source.plainString(at: source.index(skipping: 2) + 1) == "b")
}

@Test(arguments: [SourceLanguage.swift, .objectiveC])
func anyTextGivesOrderedTokensThatCoverIt(language: SourceLanguage) {
  let pieces = [
    "\"", "\"\"\"", "#", "\\", "\\(", "(", ")", "/", "/*", "*/", "//", "\n", "\r", "`", "'", "@",
    "a", "1.", ".", " ", "é", "=", "{", "]", "\0",
  ]
  var random = SeededRandom(seed: 1)
  for _ in 0..<Mutator.rounds * 7 {
    let text = (0..<random.next() % 24).compactMap { _ in pieces.randomElement(using: &random) }
    let source = LexedSource(text.joined(), language: language)
    let ranges = (source.tokens + source.comments).map(\.bytes).filter { !$0.isEmpty }
      .sorted { $0.lowerBound < $1.lowerBound }
    let isOrdered = zip(ranges, ranges.dropFirst()).allSatisfy { $0.upperBound <= $1.lowerBound }
    let isCovered = source.bytes.indices.allSatisfy { offset in
      source.bytes[offset] <= 0x20 || ranges.contains { $0.contains(offset) }
    }
    #expect(isOrdered && isCovered && ranges.last?.upperBound ?? 0 <= source.bytes.count, "\(text)")
  }
}

@Test func deepNestingDoesNotOverflowTheStack() {
  #expect(LexedSource(String(repeating: "\"\\(", count: 50_000)).tokens.count == 100_000)
}
