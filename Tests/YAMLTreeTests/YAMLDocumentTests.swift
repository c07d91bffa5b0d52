import Basics
import Testing
import YAMLTree

struct YAMLDocumentTests {
  private func root(_ text: String) throws -> YAMLNode {
    try YAMLDocument.load(text: text, file: "a.yaml")
  }

  @Test func scalarsKeepTheirTextStyleAndPosition() throws {
    let node = try root("é: [1.10, 'no', !!str true, \"a\\0b\"]\nblank:\ncode: |\n  x\n")
    let items = try #require(node["é"]?.items)
    #expect(items.map(\.text) == ["1.10", "no", "true", "a\0b"])
    #expect(items.map(\.style) == [.plain, .quoted, .quoted, .quoted])
    #expect(items[1].position == SourcePosition(file: "a.yaml", line: 1, column: 11))
    #expect(node["blank"]?.isBlank == true)
    #expect(node["code"]?.style == .block)
  }

  @Test func ownKeysWinOverMergedOnesAndEarlierMergesOverLater() throws {
    let node = try root("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}")
    #expect(["x", "y", "z"].map { node["c"]?[$0]?.text } == ["3", "1", "2"])
    #expect(node["c"]?.entries?.count == 3)
  }

  @Test func jsonSurrogatePairsAreJoined() throws {
    let node = try root(#"{"a":"\ud83d\ude00","b":"\\ud83d"}"#)
    #expect(node["a"]?.text == "😀")
    #expect(node["b"]?.text == #"\ud83d"#)
  }

  @Test func emptyDocumentsAroundTheOneAreIgnored() throws {
    #expect(try root("%YAML 1.2\n---\na: 1\n...\n---\n# end\n")["a"]?.text == "1")
  }

  private static let bomb: String =
    "a0: &a0 [x, x]\n" + (1...40).map { "a\($0): &a\($0) [*a\($0 - 1), *a\($0 - 1)]\n" }.joined()
  private static let tower: String =
    "a0: &a0 x\n" + (1...70).map { "a\($0): &a\($0) [*a\($0 - 1)]\n" }.joined()

  @Test(arguments: [
    ("a: 1\nb: 2\na: 3\n", 3, "duplicate key; it is also on line 1"),
    ("a:\n\tb: 1\n", 2, "a tab"),
    ("a:\n  b: 1\n\tc: 2\n", 3, "a tab"),
    ("a: &x\n  - *x\n", 2, "loop"),
    ("a: &x {<<: *x}\n", 1, "loop"),
    ("a: *x\n", 1, "no anchor"),
    ("a: !x\n", 1, "tag"),
    ("a: 1\n---\nb: 2\n", 3, "second YAML document"),
    ("# nothing\n", 1, "empty"),
    ("a: 1\nb: \u{1}\n", 2, "control characters"),
    ("a: 1\nb: 'open\nc: 2\n", 2, "quoted scalar"),
    ("a: 1\nb: [1,\n  2\n", 2, "flow sequence"),
    ("[a]: 1\n", 1, "a key must be text"),
    ("a: {<<: 1}\n", 1, "only mappings"),
    (String(repeating: "[", count: 100_000), 1, "limit of 64 levels"),
    (tower, 65, "limit of 64 levels"),
    (bomb, 17, "aliases expanded"),
  ])
  func aMistakeNamesItsLine(text: String, line: Int, message: String) throws {
    let error = try #require(YAMLDocument(text: text, file: "a.yaml").errors.first)
    #expect(error.position?.line == line)
    #expect(error.message.contains(message))
  }
}
