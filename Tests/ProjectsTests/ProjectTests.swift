import Basics
import FormatSupport
import Foundation
import Projects
import Testing

struct ProjectTests {
  @Test func aTargetHasItsListedFilesAndThoseOfItsFolders() throws {
    let files = try SampleProject.files()
    let workspace = try files.workspace()
    #expect(
      try files.relative(workspace.target(named: nil).sources()) == [
        "app/classic/a.swift", "app/root/b é.m", "app/synced/deep/shared.swift",
      ])
    #expect(
      try files.relative(workspace.target(named: "Widget").sources()) == [
        "app/synced/deep/shared.swift", "app/synced/widgetonly.swift",
      ])
    #expect(
      files.relative(workspace.packages) == [
        "app/dragged", "app/referenced", "app/synced/inner", "r&d",
      ])
  }

  @Test(arguments: [false, true])
  func settingsComeThroughEveryLevel(savedOnWindows: Bool) throws {
    let files = try SampleProject.files {
      savedOnWindows ? "\u{FEFF}" + $1.replacing("\n", with: "\r\n") : $1
    }
    let app = try files.workspace().target(named: nil)
    let swift = try app.swiftSettings()
    #expect(swift.defines == ["BASE", "PROJECT", "OWN", "TARGET", "SPACED", "JOINED"])
    #expect(swift.language == .v6)
    #expect(app.moduleName == "My_App")
    #expect(try app.deploymentTarget() == OSVersion(15, 2))
    #expect(try app.info()["Group"]?.string == "TEAM000001.shared")
    #expect(
      try app.entitlements().groups == ["TEAM000001.shared", "TEAM000001.com.example.my-app"])
    let debug = try files.workspace(configuration: "Debug").target(named: "My App")
    #expect(try debug.swiftSettings().defines == ["BASE", "DEBUG"])
  }

  @Test(arguments: [("#ifdef EXTRA", "on"), ("#if !defined(EXTRA)", "off"), ("#if ZERO", "off")])
  func aPreprocessedInfoPlistIsRead(condition: String, expected: String) throws {
    let settings = """
      INFOPLIST_PREPROCESS = YES; INFOPLIST_PREPROCESSOR_DEFINITIONS = "EXTRA=on ZERO=0"; INFOPLIST_FILE
      """
    let plist = """
      <plist><dict><key>Mode</key>
      \(condition)
      <string>EXTRA</string>
      #else
      <string>off</string>
      #endif
      </dict></plist>
      """
    let files = try SampleProject.files { path, text in
      path.hasSuffix("Info.plist") ? plist : text.replacing("INFOPLIST_FILE", with: settings)
    }
    #expect(try files.workspace().target(named: nil).info()["Mode"]?.string == expected)
  }

  @Test func aReferenceWithNoNameIsEmptyAndABrokenOneHasItsLine() throws {
    func target(named name: String) throws -> XcodeTarget {
      let setting = "PRODUCT_MODULE_NAME = \"\(name)\"; INFOPLIST_FILE"
      let files = try SampleProject.files { $1.replacing("INFOPLIST_FILE", with: setting) }
      return try files.workspace().target(named: nil)
    }
    #expect(try target(named: "Lock$()box$(:c99extidentifier)").moduleName == "Lockbox")
    let error = #expect(throws: InputError.self) { try target(named: "Lock$(box") }
    #expect(error?.position?.file.hasSuffix("project.pbxproj") == true)
  }

  @Test func testsAndOtherPlatformsAreNeverTheApp() throws {
    let files = try SampleProject.files()
    let workspace = try files.workspace()
    #expect(workspace.shippingTargets.map(\.name) == ["My App"])
    #expect(try workspace.libraries(for: workspace.target(named: nil)).map(\.name) == ["Kit"])
    for (name, cause) in [
      ("Tests", "holds tests"), ("Watch", "not built for iOS"), ("Kjt", "'Kit'?"),
    ] {
      let error = #expect(throws: InputError.self) { try workspace.target(named: name) }
      #expect(error?.description.contains(cause) == true)
    }
  }

  @Test func twoAppsAreListed() throws {
    let files = try SampleProject.files { $1.replacing("watchos", with: "iphoneos") }
    let error = #expect(throws: InputError.self) { try files.workspace().target(named: nil) }
    #expect(error?.help == "use one of: My App, Watch")
  }

  @Test func anAbsentDependencyComesWithItsRevisionAndCommand() throws {
    let files = try SampleProject.files()
    let missing = try files.workspace().dependencies().map { $0.missing(from: "ios") }
    #expect(missing.map(\.revision) == ["abc123", "2.1.0", "1.4", "v3 ; x"])
    #expect(Set(missing[0].modules).isSuperset(of: ["Strongbox", "LockBox"]))
    #expect(missing[0].command == "keydrill fetch ios --module lock-box")
  }

  @Test(arguments: [
    ("path = classic;", "path = classic", "project.pbxproj:6", "';' is missing"),
    ("FD = {", "<<<<<<< HEAD\nFD = {", "project.pbxproj:24", "merge conflict"),
    ("KIT, KITMAC", "KIT, LOST", "project.pbxproj:4", "targets names LOST"),
    ("rootObject = P", "rootObject = G", "project.pbxproj:2", "no PBXProject"),
    ("TEAM000001", "\"$(A\"", "project.pbxproj:49", "no closing bracket"),
    ("GROUP = ", "GROUP ", "Names.xcconfig:2", "expected NAME = VALUE"),
    (
      "PREFIX_Release = com.example", "#include \"../Base.xcconfig\"", "Names.xcconfig:1",
      "each other"
    ),
    ("</Workspace>", "", "contents.xcworkspacedata:7", "cut short"),
    ("\"location\"", "\"place\"", "Package.resolved:1", "no location"),
    ("Tin (1.4)", "Tin", "Podfile.lock:4", "NAME (VERSION)"),
  ])
  func damageGetsFileLineAndCause(old: String, new: String, place: String, cause: String) throws {
    let files = try SampleProject.files {
      $1.replacing(old, with: new).replacing("NONE:default=", with: "")
    }
    let error = #expect(throws: InputError.self) { try files.workspace().dependencies() }
    #expect(error?.position?.description.contains(place) == true, "\(String(describing: error))")
    #expect(error?.message.contains(cause) == true)
  }

  @Test(arguments: [
    "App/App.xcodeproj/project.pbxproj", "All.xcworkspace/contents.xcworkspacedata",
    "App/Config/Base.xcconfig", "All.xcworkspace/xcshareddata/swiftpm/Package.resolved",
    "Podfile.lock",
  ])
  func damagedFilesNeverTrap(path: String) throws {
    let files = try SampleProject.files()
    let original = try #require(SampleProject.texts[path]).utf8Data
    let result = Mutator.run(path, inputs: [original]) { data in
      try files.write(data, to: path)
      let workspace = try files.workspace()
      _ = try workspace.dependencies()
      let app = try workspace.target(named: nil)
      _ = try (app.sources(), app.swiftSettings(), AppIdentity(app))
    }
    #expect(result.accepted > 0 && result.refused > 0)
  }

  @Test(
    arguments: [
      (["v1.9.0", "v1.10.0", "v2.0.0-beta.1", "v2.0.0-rc1", "2.1.0.nightly"], "v1.10.0"),
      (["android/3.0", "ios/2025.1", "macos-2026.1", "2026.4"], "ios/2025.1"),
      (["Shop-7.1", "Widgets-9.0", "build-9000", "release/7.0"], "Shop-7.1"),
      (["nightly-20250101", "latest", "tvos-1.0"], nil),
    ] as [([String], String?)])
  func onlyReleasesForIOSAreReleases(tags: [String], expected: String?) {
    #expect(ReleaseTag.releases(among: tags, products: ["Shop"]).first?.name == expected)
  }
}
