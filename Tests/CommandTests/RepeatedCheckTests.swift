import Foundation
import Results
import Testing

/// A check that is given no time passes only if it is given an earlier one's report.
@Suite(.needsLinux) struct RepeatedCheckTests {
  private static let code: String = """
    import Foundation
    import Security

    let item: [CFString: Any] = [
      kSecClass: kSecClassGenericPassword, kSecAttrAccount: account,
      kSecAttrService: Bundle.main.object(forInfoDictionaryKey: "Service") as? String ?? "",
    ]
    func put(_ data: Data) { SecItemAdd(item.merging([kSecValueData: data]) { $1 } as CFDictionary, nil) }
    func get() -> Data? {
      var found: CFTypeRef?
      SecItemCopyMatching(item.merging([kSecReturnData: true]) { $1 } as CFDictionary, &found)
      return found as? Data
    }
    """
  private static let info: String = """
    <plist version="1.0"><dict><key>Service</key><string>shop</string></dict></plist>
    """

  private func hurried(_ app: Workspace, _ arguments: String...) throws -> Int32 {
    try app.check(["--max-time", "0.001"] + arguments).status
  }

  @Test func theLastReportStandsOnlyWhileAllThatItRestsOnDoes() throws {
    let app = try Workspace()
    try app.write(Self.code, to: "App.swift")
    try app.write(Self.info, to: "Info.plist")
    try app.write("let account = \"token\"", to: "Account.swift")
    try app.write("Generated.swift", to: ".gitignore")
    try app.write("let flag = 1", to: "Generated.swift")
    try app.release("1.0")
    try app.commit("Work")
    #expect(try hurried(app) == 3)
    let first = try app.check()
    try #require(first.status == 0)

    try FileManager.default.removeItem(atPath: app.path + "/artifacts")
    let again = try app.check("--max-time", "0.001")
    #expect(again.report == first.report)
    #expect(try app.read(try #require(again.report.scenarios.first).file.text).contains("builds:"))

    #expect(try hurried(app, "--depth", "1") == 3)
    let edits = [
      ("Account.swift", "token", "login"), ("Info.plist", "shop", "store"),
      ("Generated.swift", "= 1", "= 2"),
    ]
    for (file, old, new) in edits {
      try app.replace(old, with: new, in: file)
      #expect(try hurried(app) == 3, "\(file)")
      try app.replace(new, with: old, in: file)
    }
    #expect(try hurried(app) == 0)
    try app.git("tag", "1.1", "HEAD~")
    #expect(try hurried(app) == 3)
  }
}
