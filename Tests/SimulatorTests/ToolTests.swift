import Foundation
import OSSupport
import Results
import Testing

@testable import Simulator

struct ToolTests {
  private static let samples: String = Bench.checkout + "/../shared/samples/simctl"

  @Test(arguments: [true, false]) func noXcodeIsNoVerdict(hasXcrun: Bool) throws {
    var bench = try Bench(trouble: "no-xcode")
    if !hasXcrun { bench.environment["PATH"] = bench.folder.path }
    bench.specs[0]?.app = "never-built.app"
    let result = try bench.run().result
    #expect(result.verdict == .error && result.problems.map(\.isBadInput) == [false])
    #expect(
      result.complaint.contains("needs a Mac with Xcode") && result.complaint.contains("--skip-tag")
    )
  }

  @Test(arguments: [
    ("boot-timeout", "launchd failed to respond"), ("migration", "Data Migration Failed"),
    ("stays-off", "it is Shutdown"), ("install", "application bundle was not found"),
    ("hang", "did not finish within"),
  ])
  func aFailedSetUpIsNoVerdictAndItsSimulatorGoes(trouble: String, message: String) throws {
    var bench = try Bench(trouble: trouble)
    if trouble == "hang" { bench.deadlines.boot = 1 }
    let result = try bench.run().result
    #expect(result.verdict == .error && result.complaint.contains(message))
    #expect(bench.text(of: "commands").hasSuffix("delete 9C494274-5ECD-48D2-8C84-4FD1E470FC16\n"))
  }

  @Test(arguments: [
    ("odd-create", "did not print the id"), ("no-runtime", "no iOS simulator runtime"),
  ])
  func nothingIsDeletedThatWasNotCreated(trouble: String, message: String) throws {
    let bench = try Bench(trouble: trouble)
    #expect(try bench.run().result.complaint.contains(message))
    #expect(Set(bench.verbs).isSubset(of: ["list", "create"]))
  }

  @Test func aFailedLaunchIsNoVerdict() throws {
    let result = try Bench(trouble: "launch").run().result
    #expect(result.verdict == .error && result.complaint.contains("FBSOpenApplication"))
  }

  @Test func theRuntimeCanBeChosen() throws {
    var bench = try Bench(trouble: "install")
    bench.environment["KEYDRILL_IOS"] = "9"
    #expect(try bench.run().result.osVersion == "iOS 9.3")
    bench.environment["KEYDRILL_IOS"] = "1"
    #expect(try bench.run().result.complaint.contains("there are 9.3, 18.2"))
  }

  @Test func aDeviceErrorNamesItsCauses() throws {
    let bench = try Bench(trouble: "install")
    #expect(try bench.run(device: "other").result.complaint.contains("no paired device"))
    let complaint = try bench.run(device: "Test phone").result.complaint
    #expect(
      complaint.contains("Could not obtain access.") && complaint.contains("NSCocoaErrorDomain 260")
    )
  }

  @Test(arguments: ["no app at", "installed beside", "needs a 'simulator' body", "cannot check"])
  func whatCannotBeRunIsBadInput(message: String) throws {
    var bench = try Bench()
    switch message {
    case "no app at": bench.specs[1]?.app = "missing.app"
    case "installed beside": try bench.writeApp("2.0", identifier: "com.example.other")
    case "cannot check": bench.scenario.builds[1].events = [.reinstall]
    default: bench.specs[0] = nil
    }
    let result = try bench.run().result
    #expect(result.problems.map(\.isBadInput) == [true] && result.complaint.contains(message))
    #expect(bench.verbs.isEmpty)
  }

  @Test func aReleaseBuildHasNoProbe() throws {
    let folder = try TemporaryFolder()
    let file = folder.path + "/Probe.swift"
    try AtomicFile.write(Data(ProbeSource.text.utf8), to: file)
    let compiler = try Subprocess.run(
      "swiftc", ["-emit-sil", "-parse-as-library", file], timeout: 300)
    #expect(compiler.status == 0 && compiler.outputText.contains("sil_stage"))
    #expect(!compiler.outputText.lowercased().contains("keydrillprobe"))
  }

  @Test(.enabled(if: Paths.exists(samples))) func realListingsAreUnderstood() throws {
    func catalog(_ name: String) throws -> SimulatorCatalog {
      try SimulatorCatalog.parse(TextFile.read("\(Self.samples)/\(name).json", limit: 1 << 24))
    }
    let choice = try catalog("list-all-ios16").choose(version: nil)
    #expect(choice.runtime.version == "16.0" && choice.type.name.hasPrefix("iPhone"))
    let state = try catalog("list-devices-booted-ios27").state(
      of: "9C494274-5ECD-48D2-8C84-4FD1E470FC16")
    #expect(state == "Booted")
    #expect(try catalog("list-devices-xcode10-runtime-names").devices?.isEmpty == false)
  }
}
