import Foundation
import Results
import Testing

/// Storage code that depends on an xcconfig file which is not committed.
@Suite(.needsLinux) struct UnknownSettingsTests {
  private static let account: String = "Shared/SyncAccount.swift"
  private static let project: String = "App.xcodeproj/project.pbxproj"
  private static let plain: String = "box = KeyBox(service: \"com.example.app\")"
  private static let conditional: String = """
    #if STORE && os(iOS)
    box = KeyBox(service: Services.store)
    #else
    \(plain)
    #endif
    """

  private let app: Workspace

  init() throws {
    app = try Workspace.withExtension()
    try app.replace("dependencies = (NEEDSSEND, );", with: "", in: Self.project)
    try app.replace("(APPSOURCES, EMBED, )", with: "(APPSOURCES, )", in: Self.project)
    try app.replace(
      "\tPRELEASE = {isa = XCBuildConfiguration;",
      with: """
        LOCAL = {isa = PBXFileReference; path = Local.xcconfig; sourceTree = SOURCE_ROOT; };
        PRELEASE = {isa = XCBuildConfiguration; baseConfigurationReference = LOCAL;
        """, in: Self.project)
    try app.write("enum Services { static let store = \"store\" }", to: "Shared/Services.swift")
  }

  private func check(_ arguments: String...) throws -> (status: Int32, report: RunReport) {
    try app.check(["--depth", "0"] + arguments)
  }

  @Test func aChangeInABranchThatIsTakenToBeOffIsNotJudged() throws {
    try app.replace(Self.plain, with: Self.conditional, in: Self.account)
    try app.write("#if BETA\nlet banner = \"beta\"\n#endif\n", to: "App/Banner.swift")
    try app.release("1.0")
    try app.commit("The base")
    try app.replace("beta\"", with: "preview\"", in: "App/Banner.swift")
    #expect(try check().status == 0)

    try app.replace("\"store\"", with: "\"shop\"", in: "Shared/Services.swift")
    let (status, report) = try check("--since", "HEAD")
    #expect(status == 3 && report.status(of: "#if STORE") == .notJudged)

    try app.write("SWIFT_ACTIVE_COMPILATION_CONDITIONS = STORE", to: "Local.xcconfig")
    try app.write("Local.xcconfig", to: ".gitignore")
    #expect(try check().status == 1)
  }

  @Test func aLossThatNeedsTheConditionToBeOffIsNoError() throws {
    try app.release("1.0")
    let swapped = "#if STORE\n\(Self.plain)\n#else\nbox = KeyBox(service: \"test\")\n#endif"
    try app.replace(Self.plain, with: swapped, in: Self.account)
    #expect(try check().status == 3)
  }

  @Test func aValueThatMovesToTheAbsentFileIsNotJudged() throws {
    func info(_ value: String) -> String {
      "<plist><dict><key>Service</key><string>\(value)</string></dict></plist>"
    }
    try app.write(info("com.example.app"), to: "Info.plist")
    try app.replace(
      "CODE_SIGN_ENTITLEMENTS = App/",
      with: "INFOPLIST_FILE = Info.plist; CODE_SIGN_ENTITLEMENTS = App/",
      in: Self.project)
    try app.replace(
      "\"com.example.app\"",
      with: "Bundle.main.object(forInfoDictionaryKey: \"Service\") as! String",
      in: Self.account)
    try app.release("1.0")
    try app.write(info("$(SERVICE)"), to: "Info.plist")
    let (status, report) = try check()
    #expect(status == 3 && report.status(of: "Service") == .notJudged)
    try app.release("2.0")
    try app.commit("Work since")
    try app.replace("func disconnect", with: "func signOut", in: Self.account)
    #expect(try check().status == 0)
  }
}
