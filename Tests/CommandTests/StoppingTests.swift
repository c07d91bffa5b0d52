import Foundation
import OSSupport
import Results
import Testing

/// Sixty safe moves, which take minutes at depth 3, after one that loses its secret.
private func longScenario() -> String {
  let names = (0..<60).map { "s\($0)" }
  let secrets = (["token"] + names).map {
    "  \($0): { from: { defaults: \($0) }, to: { service: new, account: \($0) } }"
  }
  let lossy = "{ read: token.from }, { delete: token.from }, { add: token.to, value: $value }"
  return """
    secrets:
    \(secrets.joined(separator: "\n"))
    builds:
      - id: "1"
      - { id: "2", steps: [\(lossy), \(names.map { "{ move: \($0) }" }.joined(separator: ", "))] }
    """
}

@Test func aTimeLimitThatIsSpentGivesNoVerdict() throws {
  let workspace = try Workspace()
  try workspace.write(safeScenario, to: "safe.yaml")
  let result = try workspace.keydrill("run", "safe.yaml", "--max-time", "0.000001")
  #expect(result.status == 3)
  #expect(result.outputText.contains("stopped at --max-time"))
}

@Test func ctrlCAfterACauseIsShownGivesAReportOfIt() throws {
  let workspace = try Workspace()
  try workspace.write(longScenario(), to: "long.yaml")
  let (output, errors) = try (Descriptor.makePipe(), Descriptor.makePipe())
  let process = try ChildProcess(
    Workspace.binary, ["run", "long.yaml", "--depth", "3", "--max-launches", "100000000"],
    directory: workspace.path, environment: ProcessInfo.processInfo.environment,
    descriptors: [1: output.writer, 2: errors.writer])
  func read(_ pipe: Descriptor, until text: String) -> String {
    var bytes: [UInt8] = []
    while !bytes.contains(Array(text.utf8)), !process.hasEnded {
      var watched = pollfd(fd: pipe.number, events: Int16(POLLIN), revents: 0)
      if poll(&watched, 1, 100) > 0 { _ = pipe.read(into: &bytes) }
    }
    return String(decoding: bytes, as: UTF8.self)
  }
  let progress = read(errors.reader, until: " launches")
  #expect(progress.contains("found: long.yaml:65: 'token' is lost [preserved]"))
  #expect(progress.contains("scenario 1 of 1: depth "))

  kill(process.id, SIGINT)
  _ = read(output.reader, until: "until it ends")
  #expect(process.stop() >> 8 == 1)
  let json = try workspace.read("artifacts/report.json")
  let result = try #require(
    JSONDecoder().decode(RunReport.self, from: Data(json.utf8)).scenarios.first)
  #expect(result.findings.contains { $0.check.rawValue == "preserved" })
  #expect(result.problems.first?.message.text.contains("was the last that it finished") == true)
}
