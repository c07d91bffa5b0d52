import Testing
import YAMLTree

struct YAMLValueTests {
  @Test func eachStyleIsWrittenAsAsked() {
    let value = YAMLValue.mapping([
      ("name", .text("1.10")),
      ("to", .flow(.mapping([("tags", .sequence([.plain("1"), .text("é")]))]))),
      (
        "builds", .sequence([.mapping([("launch", .literal("a()\nb()\n")), ("on", .mapping([]))])])
      ),
    ])
    #expect(
      value.document(comment: "One.\nTwo.") == """
        # One.
        # Two.
        name: "1.10"
        to: {tags: [1, "é"]}
        builds:
        - launch: |
            a()
            b()
          "on": {}

        """)
  }

  @Test(arguments: [
    "", "<<", "null", "a: b", "a #b", " a ", "\"\\", "a\nb", "a\r\n\n", "\t\0\u{1B}",
    "a\u{2028}b\u{FEFF}", "🔑", String(repeating: "long key ", count: 200),
  ])
  func anyTextIsReadBack(text: String) throws {
    let value = YAMLValue.mapping([(text, .sequence([.text(text), .literal(text)]))])
    for written in [value, .flow(value)] {
      let root = try YAMLDocument.load(text: written.document(), file: "written.yaml")
      #expect(root[text]?.items?.map(\.text) == [text, text])
    }
  }
}
