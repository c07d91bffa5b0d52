import Drill
import Results
import Testing

/// A temporary file is part of an atomic write only where the secret is in a plain file anyway.
@Suite(.serialized) struct TemporaryFileTests {
  private func failing(_ example: Example) throws -> Set<Check> {
    Set(try ExampleApp.shared.get().judge(example, mended: example).findings.map(\.check))
  }

  @Test(arguments: [Example.renamesIntoPlace, .savesThroughTemporaryFile])
  func anAtomicWriteIsSound(example: Example) throws {
    #expect(try failing(example) == [])
  }

  @Test func aCopyThatStaysIsNot() throws {
    #expect(try failing(.leavesBackup) == [.secrecy, .cleanup])
  }

  @Test func norIsAFileForASecretOfTheKeychain() throws {
    #expect(try failing(.spillsFromKeychain).contains(.secrecy))
  }
}

extension Example {
  static let temporaryFiles = [
    renamesIntoPlace, savesThroughTemporaryFile, leavesBackup, spillsFromKeychain,
  ]

  private static let files = """
    let file = URL.documentsDirectory.appending(path: "session")
    let temporary = URL.documentsDirectory.appending(path: UUID().uuidString)
    func loadToken() throws -> Data? { try Data(contentsOf: file) }

    """

  static let renamesIntoPlace = Example(
    name: "RenamesIntoPlace",
    code: files + """
      func migrate() throws {
        let source = URL.documentsDirectory.appending(path: "old")
        guard FileManager.default.fileExists(atPath: source.path) else { return }
        let token = try Data(contentsOf: source)
        if !FileManager.default.fileExists(atPath: file.path) {
          try token.write(to: temporary)
          try FileManager.default.moveItem(at: temporary, to: file)
        }
        if try loadToken() == token { try FileManager.default.removeItem(at: source) }
      }
      """, setting: Setting(from: "file: Documents/old", to: "file: Documents/session"))

  static let savesThroughTemporaryFile = Example(
    name: "SavesThroughTemporaryFile",
    code: files + """
      func save(_ token: Data) throws {
        try token.write(to: temporary)
        if rename(temporary.path, file.path) != 0 { throw POSIXError(.EIO) }
      }
      """, setting: .inPlace("file: Documents/session"))

  static let leavesBackup = Example(
    name: "LeavesBackup",
    code: files + """
      func migrate() throws { try loadToken()?.write(to: file.appendingPathExtension("bak")) }
      """, setting: .inPlace("file: Documents/session"))

  static let spillsFromKeychain = Example(
    name: "SpillsFromKeychain",
    code: """
      func migrate() throws {
        let temporary = URL.temporaryDirectory.appending(path: "token")
        try old.read()?.write(to: temporary)
        try old.move(to: new)
        try? FileManager.default.removeItem(at: temporary)
      }
      """, setting: Setting())
}
