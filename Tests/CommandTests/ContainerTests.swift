import Foundation
import OSSupport
import Testing

/// `--container`, against a stand-in for each engine that runs the built keydrill as the image's.
@Suite struct ContainerTests {
  private let project: Workspace
  private let home: TemporaryFolder

  init() throws {
    project = try Workspace()
    home = try TemporaryFolder()
    try project.write(safeScenario, to: "scenarios/safe.yaml")
    try project.write(lossyScenario, to: "more/lossy.yaml")
  }

  private func keydrill(
    _ arguments: String..., engines: [String] = ["docker"], trouble: String = ""
  ) throws -> Subprocess.Result {
    let bin = try TemporaryFolder()
    let tools = ["grep", "env"].map { ($0, Subprocess.find($0) ?? "") }
    for (name, target) in tools + engines.map({ ($0, checkout + "/fixtures/container/engine") }) {
      symlink(target, bin.path + "/" + name)
    }
    let environment = [
      "PATH": bin.path, "ENGINE_HOME": home.path, "TROUBLE": trouble, "KEYDRILL": Workspace.binary,
      "KEYDRILL_CACHE": home.path + "/cache",
    ]
    defer { bin.remove() }
    return try Subprocess.run(
      Workspace.binary, arguments + ["--container"], directory: project.path,
      environment: environment, timeout: 300)
  }

  private func lines(of name: String) throws -> [String] {
    try TextFile.read(home.path + "/" + name, limit: 1 << 20).split(separator: "\n").map(
      String.init)
  }

  @Test(arguments: ["docker", "podman", "container"])
  func eachEngineGivesWhatANativeRunDoes(engine: String) throws {
    let native = try project.keydrill("run", "more", "--format", "xcode", "--depth", "1")
    let failed = try keydrill("run", "more", "--format=xcode", "--depth", "1", engines: [engine])
    #expect(failed.status == 1 && failed.outputText == native.outputText)
    #expect(failed.errorText.contains("Building the image localhost/keydrill:"))

    let passed = try keydrill("run", engines: [engine])
    #expect(passed.status == 0 && !passed.errorText.contains("Building"))
    let written = [home.path + "/cache/container", project.path + "/artifacts"]
    #expect(try Set(lines(of: "writable")) == Set(written))
    #expect(try Set(lines(of: "readable")) == Set(written + [project.path]))
  }

  @Test func aCaseIsReplayed() throws {
    let finding = try #require(project.report("more").scenarios.first?.findings.first)
    let result = try keydrill("replay", finding.case)
    #expect(result.status == 1 && result.outputText.contains("still fails"))
  }

  @Test func whatAScenarioNamesOutsideTheFolderIsShared() throws {
    let (library, history) = (try TemporaryFolder(), try TemporaryFolder())
    try AtomicFile.write(Data(), to: library.path + "/Sources/Kit/Store.swift")
    try AtomicFile.write(Data("gitdir: \(history.path)\n".utf8), to: library.path + "/.git")
    try project.write(
      "builds: [{ swift: { sources: ['\(library.path)/Sources/**/*.swift', /usr/lib] } }]",
      to: "outside.yaml")
    #expect(try keydrill("run", "outside.yaml").status == 2)
    let readOnly = try Set(lines(of: "readable")).subtracting(lines(of: "writable"))
    #expect(readOnly == [project.path, library.path, history.path])
  }

  @Test func checkIsGivenTheFolderAroundItsProject() throws {
    let elsewhere = try TemporaryFolder()
    try AtomicFile.write(
      Data("damaged".utf8), to: elsewhere.path + "/Shop.xcodeproj/project.pbxproj")
    let result = try keydrill("check", elsewhere.path + "/Shop.xcodeproj", "--target", "Shop")
    #expect(result.status == 2 && result.errorText.contains("project.pbxproj"))
    #expect(try lines(of: "readable").contains(elsewhere.path))
    #expect(try lines(of: "commands").suffix(4).starts(with: ["check", "--target", "Shop"]))
  }

  @Test func fetchedDependenciesAreInTheContainersCache() throws {
    try AtomicFile.write(Data(), to: home.path + "/cache/dependencies/Kit")
    #expect(try keydrill("run").status == 0)
    #expect(Paths.exists(home.path + "/cache/container/dependencies/Kit"))
    #expect(try lines(of: "readable").contains(home.path + "/cache/dependencies"))
  }

  @Test func aStoppedEngineIsPassedOver() throws {
    #expect(
      try keydrill("run", engines: ["docker", "podman"], trouble: "docker-stopped").status == 0)
  }

  @Test(arguments: [
    ([], "", "needs Docker, Podman or"), (["docker"], "docker-stopped", "start Docker"),
    (["container"], "container-stopped", "container system start"),
    (["container"], "cannot-run", "exit 1 and no verdict"), (["docker"], "cannot-run", "exit 125"),
    (["podman"], "out-of-memory", "out of memory"),
  ])
  func anEnginesFailureIsNoVerdict(engines: [String], trouble: String, message: String) throws {
    try project.keydrill("run")
    let result = try keydrill("run", engines: engines, trouble: trouble)
    #expect(result.status == 3 && result.errorText.contains(message))
    #expect(!Paths.exists(project.path + "/artifacts/report.json"))
  }
}
