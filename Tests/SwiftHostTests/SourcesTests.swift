import Basics
import Foundation
import OSSupport
import Scenarios
import SwiftHost
import Testing

@Suite(.serialized) struct SourcesTests {
  private static let manifest = """
    // swift-tools-version: 5.9
    import PackageDescription
    let package = Package(name: "Kit", products: [.library(name: "Kit", targets: ["Kit"])],
      dependencies: [.package(path: "../Base")],
      targets: [
        .target(name: "Kit", dependencies: ["Base"], path: "Code", exclude: ["Old.swift"],
          swiftSettings: [.define("PHONE", .when(platforms: [.iOS])), .define("DESK", .when(platforms: [.linux]))]),
        .target(name: "Screens"),
      ])
    """

  @Test func everyKeyOfABuildTakesEffect() throws {
    let odd = "My Äpp $(x) 'y' [z]"
    let project = try Project(
      [
        "\(odd)/One/Store.swift": """
        import Upper
        import Kit
        @main struct Main { static func main() { fatalError() } }
        func names() -> [String] { [upper(), kit(), mode(), flag] }
        """,
        "\(odd)/Two/Store.swift": """
        \u{FEFF}#if BETA && swift(>=6)\r
        let flag = "flag"\r
        #endif\r
        func decide() { for name in names() { write(name, to: .standard) } }\r
        import Lower
        """,
        "\(odd)/Two/StoreTests.swift": "broken", "\(odd)/Views/View.swift": "broken",
        "\(odd)/Bridge.h": "",
        "Libraries/Upper.swift": "import Lower\npublic func upper() -> String { lower }",
        "Libraries/Lower.swift": """
        public let lower = "lower"
        public func write(_ key: String, to defaults: UserDefaults) { defaults.set(1, forKey: key) }
        """,
        "Kit/Package.swift": Self.manifest, "Kit/Code/Old.swift": "broken",
        "Kit/Sources/Screens/Screen.swift": "broken",
        "Kit/Code/Kit.swift": """
        import Base
        #if PHONE && !DESK && SWIFT_PACKAGE && swift(<6)
        public func kit() -> String { base }
        public func mode() -> String { "package" }
        #endif
        """,
        "Base/Package.swift": """
        // swift-tools-version: 5.9
        import PackageDescription
        let package = Package(name: "Base", targets: [.target(name: "Base")])
        """,
        "Base/Sources/Base/Base.swift": "public let base = \"base\"",
      ], sources: [odd, "\(odd)/*/Store.swift"], launch: "import Foundation\ndecide()")
    project.spec.exclude = ["*Tests.swift", "\(odd)/Views"]
    project.spec.defines = ["BETA"]
    project.spec.language = .v6
    project.spec.packages = [Project.located("Kit")]
    project.spec.modules = ["Upper", "Lower"].map {
      SwiftSpec.Module(name: $0, paths: [Project.located("Libraries/\($0).swift")])
    }
    let build = try project.build()
    let trial = try Trial(build)
    #expect(trial.marks == ["lower", "base", "package", "flag"])
    let site = try #require(trial.exchanges.first?.site)
    #expect(
      build.frames(at: site).map(\.position) == [
        SourcePosition(file: "\(project.folder.path)/\(odd)/Two/Store.swift", line: 4),
        SourcePosition(file: "\(project.folder.path)/Libraries/Lower.swift", line: 2),
      ])
  }

  @Test func gitGivesTheSourcesOfATagAndTouchesNothing() throws {
    let project = try Project(
      ["App/Old.swift": "func run() { mark(\"released\") }"],
      sources: ["App/*.swift", "StandIn.swift"], launch: "run()")
    func git(_ arguments: String...) throws -> String {
      let identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
      let environment = ["PATH": project.options.environment["PATH"] ?? ""]
      return try Subprocess.run(
        "git", identity + arguments, directory: project.folder.path, environment: environment,
        timeout: 60
      ).outputText
    }
    _ = try [
      git("init"), git("add", "."), git("commit", "-m", "Release"), git("tag", "1.0"),
      git("rm", "App/Old.swift"),
    ]
    try project.write([
      "App/New.swift": "broken",
      "StandIn.swift": "func mark(_ key: String) { UserDefaults.standard.set(1, forKey: key) }",
    ])
    let status = try git("status", "--porcelain")
    let index = FileManager.default.contents(atPath: project.folder.path + "/.git/index")

    project.spec.git = Project.located("1.0")
    let build = try project.build()
    #expect(try Trial(build).marks == ["released"])
    #expect(try build.commit?.appending("\n") == git("rev-parse", "1.0"))
    #expect(FileManager.default.contents(atPath: project.folder.path + "/.git/index") == index)
    #expect(try git("status", "--porcelain") == status)

    project.spec.sources = [Project.located("StandIn.swift")]
    #expect(
      project.problem(InputError.self).contains("none of this build's sources exists at '1.0'"))
    project.spec.git = Project.located("--2.0")
    #expect(project.problem(InputError.self).hasPrefix("drill.yaml:4: error: git knows no tag"))
  }

  @Test func aStopNamesTheUsersLineAndTheMissingFile() throws {
    let project = try Project(
      [
        "App/Store.swift": "\nfunc run() { Account.load(); Legacy.load() }",
        "App/Legacy.m": "@implementation Legacy\n@end", "Model/Account.swift": "struct Account {}",
      ], launch: "run()")
    let build = try project.build()
    let stops = #expect(throws: StopsReached.self) {
      try SwiftBuild.settle([build]) { try Trial(build) }
    }
    let message = stops?.description ?? ""
    #expect(message.hasPrefix("\(project.folder.path)/App/Store.swift:2:14: error: "))
    #expect(message.contains("'Account' is declared in Model/Account.swift"))
    #expect(message.contains("'Legacy' is Objective-C"))
    #expect(throws: NoVerdict.self) { try Trial(build) }
  }

  @Test func anErrorInASnippetIsTheUsersToMend() throws {
    let project = try Project(["App/Store.swift": ""], launch: "print(1)\nprint(secret(\"token\"))")
    let message = project.problem(NoVerdict.self)
    #expect(message.hasPrefix("drill.yaml:11: error: "))
    #expect(message.contains("the build under test must find each secret in storage"))
  }

  @Test func aFileThatDoesNotParseIsNotSliced() throws {
    let project = try Project(["App/Store.swift": "\nfunc unused( {"], launch: "")
    #expect(project.problem(NoVerdict.self).hasPrefix("\(project.folder.path)/App/Store.swift:2:"))
  }

  @Test func eachPatternThatMatchesNothingIsReported() throws {
    let project = try Project(
      ["App/Store.swift": ""], sources: ["App/Stor.swift", "Lib/**"], launch: "")
    let message = project.problem(InputErrors.self)
    #expect(message.contains("did you mean 'Store.swift'?"))
    #expect(message.contains("drill.yaml:4: error: no Swift file matches 'Lib/**'"))
  }

  @Test func modulesThatImportEachOtherAreNamed() throws {
    let project = try Project(
      ["A.swift": "import B", "B.swift": "import A"], sources: [], launch: "")
    project.spec.modules = ["A", "B"].map {
      SwiftSpec.Module(name: $0, paths: [Project.located("\($0).swift")])
    }
    #expect(project.problem(NoVerdict.self).contains("A imports B imports A"))
  }

  @Test func aMissingCompilerGivesNoVerdict() throws {
    let project = try Project(["App/A.swift": ""], launch: "")
    project.options.environment = ["PATH": project.folder.path]
    #expect(project.problem(NoVerdict.self).contains("swiftc is not on PATH"))
  }
}

extension Project {
  /// What preparing the build throws, if it is of this type.
  fileprivate func problem<Failure: Error>(_: Failure.Type) -> String {
    do {
      _ = try build()
      return "it builds"
    } catch {
      return error is Failure ? "\(error)" : "unexpected \(type(of: error))"
    }
  }
}
