import Basics
import FormatSupport
import Projects
import Testing

struct SettingsTests {
  /// The sample's app, with lines added to its own xcconfig file and a value for the key Probe.
  private struct App {
    let files: Files
    var target: XcodeTarget { get throws { try files.workspace().target(named: nil) } }
    var probe: String? { get throws { try target.info()["Probe"]?.string } }

    init(_ lines: String, probe: String = "", replacing old: String = "\0", with new: String = "")
      throws
    {
      files = try SampleProject.files { path, text in
        if path.hasSuffix("App.xcconfig") { return text + "\n" + lines }
        let entry = "<key>Probe</key><string>\(probe)</string><key>Group</key>"
        return text.replacing("<key>Group</key>", with: entry).replacing(old, with: new)
      }
    }
  }

  @Test(arguments: [
    ("a.b_c", "rfc1034identifier", "a-b-c"), ("7up", "identifier", "_up"), ("YES", "not", "NO"),
    ("1.2.3.4", "truncatedversion", "1.2.3"), ("a", "__md5", "0cc175b9c0f1b6a831c399e269772661"),
    ("/a/b", "relativeto=/a/c", "../c"), ("/a/b", "isancestor=/a", "YES"),
    ("a/b.c", "base=x", "a/x.c"), ("a/b.c", "suffix=x", "a/b.x"), ("a/b.c", "dir=x", "x/b.c"),
    ("a.d/b", "suffix", ""), ("a/../b", "standardizepath", "b"),
  ])
  func operatorsWorkAsInXcode(value: String, operation: String, expected: String) throws {
    #expect(try App("A = \(value)", probe: "$(A:\(operation))").probe == expected)
  }

  @Test func anIncludeIsAlsoSoughtBesideTheProjectAndWithoutItsSuffix() throws {
    let app = try App("#include \"Extra/Store\"", probe: "$(A)")
    try app.files.write("A = found".utf8Data, to: "App/Extra/Store.xcconfig")
    #expect(try app.probe == "found")
    #expect(try app.target.absentFiles.isEmpty)
  }

  @Test(arguments: [
    ("A = x$(B)", "x"), ("A = x$(B)\n#include \"Signing.xcconfig\"", "xunresolved-B"),
    ("A = x$(B)\n#include \"Pods/Pods.xcconfig\"", "x"), ("", "unresolved-A"),
    ("A[config=Debug] = debug", ""), ("A = $(USER)", "unresolved-USER"),
    ("A = $(B:default=x)\n#include \"Signing.xcconfig\"", "x"),
    ("A[sdk=iphoneos2*] = $(SDK_NAME) $(XCODE_VERSION_MAJOR)", "iphoneos26.0 2600"),
  ])
  func aSettingIsEmptyOnlyWhereNothingUnseenCouldDefineIt(lines: String, expected: String) throws {
    #expect(try App(lines, probe: "$(A)").probe == expected)
  }

  @Test func aConditionThatCannotBeResolvedIsAnError() throws {
    let app = try App(
      "#include \"Signing.xcconfig\"\nSWIFT_ACTIVE_COMPILATION_CONDITIONS = $(MORE)")
    let message = failure { try app.target.swiftSettings() }
    #expect(message.contains("$(MORE), which nothing sets, and Signing.xcconfig is not there"))
  }

  @Test func xcodeGeneratesOnlyItsOwnKeys() throws {
    let lines = """
      GENERATE_INFOPLIST_FILE = true
      INFOPLIST_KEY_CFBundleDisplayName = YES
      INFOPLIST_KEY_KeychainService = mine
      """
    let app = try App(lines)
    let info = try AppIdentity(app.target).info
    #expect(info["CFBundleDisplayName"] == .text("YES") && info["KeychainService"] == nil)
    #expect(info["CFBundleExecutable"] == .text("My App") && info["Probe"] == .text(""))
  }

  @Test(arguments: [("5.0", 6), ("6.0", 2)])
  func upcomingFeaturesArePassedOn(version: String, count: Int) throws {
    let app = try App(
      "SWIFT_APPROACHABLE_CONCURRENCY = YES\nSWIFT_UPCOMING_FEATURE_CONCISE_MAGIC_FILE = YES",
      replacing: "SWIFT_VERSION = 6.0", with: "SWIFT_VERSION = " + version)
    #expect(try app.target.swiftSettings().features.count { $0.contains("upcoming") } == count)
  }
}
