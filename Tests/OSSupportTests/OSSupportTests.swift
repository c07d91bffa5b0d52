import Basics
import Foundation
import OSSupport
import Testing

@Suite struct SubprocessTests {
  @Test func inputAndOutputLargerThanAPipeBothFlow() throws {
    let input = Data(repeating: 0x61, count: 1 << 20)
    let result = try Subprocess.run("cat", [], input: input, timeout: 60)
    #expect(result.output == input)
    #expect(result.status == 0)
  }

  @Test func argumentsFolderAndStatusPassUnchanged() throws {
    let folder = try TemporaryFolder()
    let result = try Subprocess.run(
      "sh", ["-c", "pwd; printf %s \"$0\" >&2; exit 7", "$(a) 'b'"], directory: folder.path,
      timeout: 60)
    #expect(result.outputText == folder.path + "\n")
    #expect(result.errorText == "$(a) 'b'")
    #expect(result.status == 7)
  }

  @Test func aProgramIsKilledAtItsDeadline() throws {
    let result = try Subprocess.run("sleep", ["600"], timeout: 0.1)
    #expect(result.timedOut)
    #expect(result.status == 128 + SIGKILL)
  }

  @Test func aMissingProgramIsAnError() {
    #expect(throws: SystemError.self) { try Subprocess.run("no-such-program", [], timeout: 1) }
  }
}

@Suite struct GlobTests {
  @Test(
    arguments: [
      ("A", ["A/B/two.swift", "A/one.swift", "A/one.txt"]),
      ("A/*.swift", ["A/one.swift"]),
      ("**/*.swift", ["A/B/two.swift", "A/one.swift", "[x] é.swift"]),
      ("A/**/t?o.swift", ["A/B/two.swift"]),
      ("A/one.{txt,md}", ["A/one.txt"]),
      ("A/B/../one.txt", ["A/one.txt"]),
      ("[x] é.swift", ["[x] é.swift"]),
      ("none/*", []),
    ] as [(String, [String])])
  func aPatternGivesItsFiles(pattern: String, expected: [String]) throws {
    let folder = try TemporaryFolder()
    for path in ["A/one.swift", "A/one.txt", "A/B/two.swift", "A/.hidden.swift", "[x] é.swift"] {
      try AtomicFile.write(Data(), to: folder.path + "/" + path)
    }
    symlink("..", folder.path + "/A/B/loop")
    #expect(
      Glob.expand(pattern, relativeTo: folder.path) == expected.map { folder.path + "/" + $0 })
  }
}

@Suite struct TextFileTests {
  @Test(
    arguments: [
      String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian,
      .utf32BigEndian,
    ])
  func anyMarkedUnicodeFormReadsAlike(encoding: String.Encoding) throws {
    let folder = try TemporaryFolder()
    let data = try #require("\u{FEFF}a: é\r\nb: 🔑\rc\n".data(using: encoding))
    try AtomicFile.write(data, to: folder.path + "/f")
    #expect(try TextFile.read(folder.path + "/f", limit: 99) == "a: é\nb: 🔑\nc\n")
  }

  @Test(arguments: [
    ([0x61, 0, 0x62, 0], "no byte-order mark"), ([0, 0, 0, 0x61], "no byte-order mark"),
    ([0xFF, 0xFE, 0x61, 0, 0x62], "not UTF-16 text"), ([0xFE, 0xFF, 0xD8, 0], "not UTF-16 text"),
  ])
  func wideTextThatIsUnmarkedOrCutIsRefused(bytes: [UInt8], cause: String) {
    let error = #expect(throws: InputError.self) { try TextFile.decode(bytes, file: "f") }
    #expect(error?.message.hasSuffix(cause) == true)
  }

  @Test func bytesThatAreNotTextAreReportedWithTheirLine() {
    let error = #expect(throws: InputError.self) {
      try TextFile.decode([0x61, 0x0A, 0xE9, 0x61], file: "f")
    }
    #expect(error?.position == SourcePosition(file: "f", line: 2))
  }

  @Test func aFilePastTheLimitIsRefused() throws {
    let folder = try TemporaryFolder()
    try AtomicFile.write(Data("12345".utf8), to: folder.path + "/f")
    #expect(try TextFile.read(folder.path + "/f", limit: 5) == "12345")
    #expect(throws: InputError.self) { try TextFile.read(folder.path + "/f", limit: 4) }
    #expect(Paths.names(in: folder.path) == ["f"])
  }
}

@Test func theDigestIsSHA256() {
  #expect(
    SHA256Digest.hex(Data("abc".utf8))
      == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
}
