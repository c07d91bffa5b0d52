import Audit
import Foundation
import OSSupport
import Testing

private let write = Data(#"UserDefaults.standard.set(x, forKey: "token")"#.utf8)

private func names(_ paths: [String]) -> [String] {
  paths.compactMap { Paths.components(of: $0).last }.sorted()
}

/// A project with an app and a test bundle, which compile these files.
private func project(app: [String], tests: [String]) -> Data {
  let files = (app + tests).map {
    #""f\#($0)" = { isa = PBXFileReference; path = "\#($0)"; }; "b\#($0)" = { isa = PBXBuildFile; fileRef = "f\#($0)"; };"#
  }
  let targets = [("application", app), ("bundle.unit-test", tests)].map { type, sources in
    """
    \(type) = { isa = PBXNativeTarget; name = \(type); productType = com.apple.product-type.\(type);
      buildConfigurationList = list; buildPhases = (\(type).sources); };
    \(type).sources = { isa = PBXSourcesBuildPhase; files = (\(sources.map { "\"b\($0)\"," }.joined())); };
    """
  }
  let text = """
    { rootObject = root; objects = { \(files.joined()) \(targets.joined())
      root = { isa = PBXProject; mainGroup = group; buildConfigurationList = list; targets = (application, bundle.unit-test); };
      group = { isa = PBXGroup; children = (); };
      list = { isa = XCConfigurationList; buildConfigurations = (release); };
      release = { isa = XCBuildConfiguration; name = Release; buildSettings = { }; }; }; }
    """
  return Data(text.utf8)
}

@Test func testsAreKnownByTheirFolderOrTheirImports() throws {
  let result = try audit(folder: [
    "unit-tests/A.swift": write, "TestSupport/B.swift": write, "SpeedTest/C.swift": write,
    "Checks/D.swift": Data("import XCTest\n".utf8) + write,
    "E.swift": Data("#if DEBUG\nimport XCTest\n#endif\n".utf8) + write,
  ])
  #expect(names(result.findings.map(\.file)) == ["C.swift", "E.swift"])
  #expect(names(result.skipped) == ["D.swift", "TestSupport", "unit-tests"])
}

@Test func aProjectSaysWhatShips() throws {
  let sources = [
    "App/A.swift", "LabTests/B.swift", "App/Helper.swift", "App/Old.swift", "Kit/Sources/K.swift",
  ]
  var files = Dictionary(uniqueKeysWithValues: sources.map { ($0, write) })
  files["Kit/Package.swift"] = Data()
  files["App.xcodeproj/project.pbxproj"] = project(app: Array(sources[..<2]), tests: [sources[2]])
  let result = try audit(folder: files)
  #expect(names(result.findings.map(\.file)) == ["A.swift", "B.swift", "K.swift"])
  #expect(names(result.skipped) == ["Helper.swift"] && names(result.unused) == ["Old.swift"])

  files["App.xcodeproj/project.pbxproj"] = Data("<<<<<<< HEAD".utf8)
  #expect(try audit(folder: files).findings.count == 4)
}

@Test func aBlankPropertyListInAProjectHoldsNothing() throws {
  let result = try audit(folder: [
    "A.swift": Data(), "Info.plist": Data("\n".utf8), "B.plist": Data(),
  ])
  #expect(result.errors.isEmpty)
}

@Test func codeInAnotherLanguageIsSaidToBeUnread() throws {
  let result = try audit(folder: [
    "ios/A.swift": Data(), "lib/a.dart": Data(), "node_modules/a.js": Data(),
  ])
  #expect(
    result.notes == ["the project's Dart (1 file) was not read, so what it stores is not audited"])
}
