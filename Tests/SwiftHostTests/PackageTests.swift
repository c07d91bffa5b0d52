import SwiftHost
import Testing

struct PackageTests {
  private static func manifest(_ name: String, _ body: String) -> String {
    "// swift-tools-version: 6.1\nimport PackageDescription\n"
      + "let package = Package(name: \"\(name)\", \(body))"
  }

  private func marks(of build: SwiftBuild) throws -> [String] {
    try SwiftBuild.settle([build]) { try Trial(build).marks }
  }

  @Test func aPackageHasTheTraitsThatOthersTurnOn() throws {
    let project = try Project(
      [
        "Kit/Package.swift": Self.manifest(
          "Kit",
          """
          products: [.library(name: "Kit", targets: ["Kit"]), .library(name: "More", targets: ["More"])],
          traits: ["Fast", "Never", .default(enabledTraits: ["Fast"])],
          dependencies: [.package(path: "../Base", traits: [
            .init(name: "Asked", condition: .when(traits: ["Fast"])),
            .init(name: "Off", condition: .when(traits: ["Never"]))])],
          targets: [.target(name: "Kit"), .target(name: "More")]
          """),
        "Kit/Sources/Kit/Kit.swift": "import Base\npublic func kit() -> String { base() }",
        "Kit/Sources/More/More.swift": "public func more() -> String { \"more\" }",
        "Base/Package.swift": Self.manifest(
          "Base",
          """
          traits: [.trait(name: "Asked", enabledTraits: ["Implied"]), "Implied", "Off",
            .default(enabledTraits: ["Off"])],
          targets: [.target(name: "Base", swiftSettings: [.define("OFF", .when(traits: ["Off"]))])]
          """),
        "Base/Sources/Base/Base.swift": """
        #if Asked && Implied && !Off && !OFF
        public func base() -> String { "traits" }
        #endif
        """,
      ], sources: [],
      launch: """
        import Foundation
        for key in [kit(), more()] { UserDefaults.standard.set(1, forKey: key) }
        """)
    project.spec.project = Project.located("Kit")
    #expect(try marks(of: project.build()) == ["traits", "more"])
  }

  @Test func aManifestMayImportAPartOfDarwin() throws {
    let imports = "\n#if os(Linux)\nimport Glibc\n#else\nimport Darwin.C\n#endif"
    let project = try Project(
      [
        "Package.swift": Self.manifest("Kit", "targets: [.target(name: \"Kit\")]") + imports,
        "Sources/Kit/Kit.swift": "let kit = \"kit\"",
      ], sources: [], launch: "import Foundation\nUserDefaults.standard.set(1, forKey: kit)")
    project.spec.project = Project.located(".")
    #expect(try marks(of: project.build()) == ["kit"])
  }

  @Test func onlyTheManifestsOfImportedCheckoutsAreEvaluated() throws {
    let uses = ["Used", "Idle"].map {
      ".package(url: \"https://libraries.test/\($0)\", from: \"1.0.0\")"
    }
    let project = try Project(
      [
        "Package.swift": Self.manifest(
          "Kit", "dependencies: [\(uses.joined(separator: ","))], targets: [.target(name: \"Kit\")]"
        ),
        "Sources/Kit/Kit.swift": "import Used\nfunc kit() -> String { used }",
        ".build/checkouts/Used/Package.swift": Self.manifest(
          "Used", "targets: [.target(name: \"Used\")]"),
        ".build/checkouts/Used/Sources/Used/Used.swift": "public let used = \"used\"",
        ".build/checkouts/Idle/Package.swift": "SwiftPM would refuse this",
      ], sources: [], launch: "import Foundation\nUserDefaults.standard.set(1, forKey: kit())")
    project.spec.project = Project.located(".")
    let build = try project.build()
    #expect(try marks(of: build) == ["used"] && build.notes.isEmpty)
  }
}
