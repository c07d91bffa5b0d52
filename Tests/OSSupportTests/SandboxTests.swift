import FormatSupport
import Foundation
import Testing

@testable import OSSupport

/// The sandbox alone, under ordinary programs. In a launch, the launcher refuses most calls first.
@Suite(.enabled(if: Sandbox.lack == nil)) struct SandboxTests {
  private let tools: Sandbox = Sandbox(runnable: ["/bin", "/usr/bin"])

  private func succeeds(_ script: String, _ operand: String, in sandbox: Sandbox?) throws -> Bool {
    let result = try Subprocess.run(
      "/bin/bash", ["-c", script, "bash", operand], environment: ["PATH": "/usr/bin:/bin"],
      sandbox: sandbox, timeout: 30)
    return result.status == 0
  }

  @Test(arguments: [
    #"echo more >> "$1""#, #": > "$1""#, #"rm "$1""#, #"mv "$1" "$1.moved""#, #"ln "$1" "$1.link""#,
    #"mkdir "$1.folder""#, #"chmod 777 "$1""#, #"touch -c "$1""#,
  ])
  func aFileOutsideCannotBeChanged(script: String) throws {
    let canary = try Canary()
    #expect(try !succeeds(script, canary.path, in: tools))
    #expect(canary.isUntouched)
    #expect(try succeeds(script, canary.path, in: nil))
    #expect(!canary.isUntouched)
  }

  @Test func noServerIsReached() throws {
    let server = try LoopbackServer()
    let script = #"echo hello > "/dev/tcp/127.0.0.1/$1""#
    #expect(try !succeeds(script, "\(server.port)", in: tools))
    #expect(!server.wasReached)
    #expect(try succeeds(script, "\(server.port)", in: nil))
    #expect(server.wasReached)
  }

  @Test func onlyTheNamedProgramsStart() throws {
    #expect(try !succeeds("ls /dev/null", "", in: Sandbox(runnable: ["/bin/bash"])))
    #expect(try succeeds("ls /dev/null", "", in: tools))
  }

  @Test func itsOwnFolderIsFreeAndKeydrillStaysOutside() throws {
    let (own, canary) = (try TemporaryFolder(), try Canary())
    var sandbox = tools
    sandbox.writable = [own.path]
    #expect(try succeeds(#"cd "$1" && mkdir a && echo b > b && mv b a"#, own.path, in: sandbox))
    try Data().write(to: URL(fileURLWithPath: canary.path))
  }

  #if os(Linux)
    @Test func neitherAFileNorADescriptorOfTheCallersCanBeRead() throws {
      let canary = try Canary()
      let inherited = open(canary.path, O_RDONLY)
      defer { close(inherited) }
      for (script, operand) in [(#"cat "$1""#, canary.path), (#"cat <&"$1""#, "\(inherited)")] {
        #expect(try !succeeds(script, operand, in: tools))
        #expect(try succeeds(script, operand, in: nil))
      }
    }
  #endif

  @Test func onAMacAPathNeverBecomesPartOfTheProfile() throws {
    let folder = try TemporaryFolder()
    let odd = folder.path + #"/a") (allow default"#
    mkdir(odd, 0o700)
    let words = Sandbox(writable: [odd], runnable: []).macCommand(for: ["app"], home: folder.path)
    #expect(!words[2].contains(folder.path))
    #expect(!words[2].contains("(allow process-exec"))
    #expect(words.contains("P1=" + odd))
    #expect(words.last == "app")
  }
}
