#if os(Linux)
  import Foundation
  import Scenarios
  import SwiftHost
  import Testing
  import Wire

  /// The app in fixtures/frameworks, which uses what is supplied beyond storage.
  @Suite struct FrameworkTests {
    private static let build = Result {
      let project = try Project(
        [:], sources: [Project.checkout + "/fixtures/frameworks"],
        launch: "try await useFramework(secret(\"case\"))")
      project.spec.mayUseSecrets = true
      return try project.build()
    }

    private static func databases(writtenIn trial: Trial) -> [SecretBytes] {
      trial.calls.compactMap { if case .writeFile(_, let bytes, _) = $0 { bytes } else { nil } }
    }

    @Test(arguments: [
      ("observation", "changed true "), ("combine", "new timeout late "),
      ("defaults", "- ->a a a>- "), ("darwin", "posted moved "),
      ("observer", "token a "), ("associated", "kept - "), ("streams", "outout"),
      ("invalidated", "0 -25293 "), ("wal", "wal 0 0 1 "),
      ("delete", "delete 0 error 5 0 0 "),
    ])
    func itBehavesAsOnIOS(name: String, output: String) throws {
      let trial = try Trial(Self.build.get(), Workbench.request(name))
      #expect(trial.end.failure?.detail == nil)
      #expect(trial.output == output)
    }

    @Test func anEmptyReasonEndsTheApp() throws {
      let trial = try Trial(Self.build.get(), Workbench.request("no reason"))
      #expect(trial.end.failure?.detail.contains("localizedReason") == true)
    }

    @Test func eachCommitIsOneCallAndADeletedRowIsGone() throws {
      let trial = try Trial(Self.build.get(), Workbench.request("commits"))
      let versions = Self.databases(writtenIn: trial)
      let rows = versions.map { bytes in ["one", "two"].filter(bytes.exposedText.contains) }
      #expect(rows == [[], ["one", "two"], ["two"]])
      let site = try #require(trial.exchanges.last?.site)
      #expect(
        try Self.build.get().frames(at: site).first?.position.file.hasSuffix("Database.swift")
          == true)

      var request = Workbench.request("reopen")
      request.files.files[FilePath(path: "Documents/db")] = versions.last
      #expect(try Trial(Self.build.get(), request).output == "two ok ")
    }

    @Test func aCommitThatCannotBeWrittenIsRolledBack() throws {
      var writes = 0
      let trial = try Trial(Self.build.get(), Workbench.request("commits")) { call, _ in
        guard case .writeFile = call else { return nil }
        writes += 1
        return writes == 3 ? StorageReply(.interactionNotAllowed) : nil
      }
      #expect(trial.output == "error 10 one two ")
    }
  }
#endif
