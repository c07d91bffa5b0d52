import AppleFormats
import FormatSupport
import Foundation
import Snapshots
import Testing

@Suite struct SnapshotMutationTests {
  /// Whatever is imported must read back as it was written.
  private func survivesImport(_ name: String, _ inputs: [Data]) throws {
    let files = try Files()
    let (accepted, refused) = Mutator.run(name, inputs: inputs) { data in
      let yaml = try Snapshot(importing: [files.write(data, to: "input")], app: nil).yaml
      #expect(throws: Never.self, "\(yaml)") {
        let snapshot = try Snapshot(yaml: yaml, file: "")
        #expect(snapshot.yaml == yaml)
        _ = try? snapshot.store(placing: [], client: client)
      }
    }
    #expect(accepted > 0 && refused > 0)
  }

  @Test func keychainDumps() throws {
    try survivesImport(
      "dumps", [Dumps.objectionJSON, Dumps.objectionTable, Dumps.keychainDumper].map(\.utf8Data))
  }

  @Test func preferencesWithEnvelopes() throws {
    let text =
      #"{ "token_ann@example.org.expiry" = "{\"a\":[1.5,\"\\u00e9\"]}"; "Ann Lee +1 555 0100" = 1; user = ann; "x.ann" = 2; }"#
    let archived: PlistValue = [
      "archive": .data(Array(try keyedArchive(["token": "abc"]))), "date": .date(0.5),
    ]
    try survivesImport("envelopes", [text.utf8Data, archived.binaryPlist])
  }

  @Test func snapshotYAML() throws {
    let fixture = try Data(contentsOf: URL(fileURLWithPath: SnapshotStoreTests.fixture))
    let secrets = [secret("token", key: "authToken"), secret("password", key: "header")]
    let (accepted, refused) = Mutator.run("yaml", inputs: [fixture]) { data in
      let state = try Snapshot(yaml: String(decoding: data, as: UTF8.self), file: "").store(
        placing: secrets, client: client)
      let saved = try Snapshot(store: state, secrets: secrets, client: client).yaml
      #expect(!saved.contains("token-value") && !saved.contains("password-value"))
    }
    #expect(accepted > 0 && refused > 0)
  }
}
