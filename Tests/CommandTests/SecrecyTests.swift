import Drill
import Foundation
import Masking
import OSSupport
import Results
import Testing
import Wire

/// Fails if `outputs` hold the secret in any encoding that keydrill knows, half of it, or its digest.
func expectNoTrace(
  of secret: String, in outputs: [Data], sourceLocation: SourceLocation = #_sourceLocation
) {
  let traces = [
    secret, String(secret.prefix(12)), String(secret.suffix(12)),
    String(SHA256Digest.hex(Data(secret.utf8)).prefix(16)),
  ]
  #expect(outputs.contains { !$0.isEmpty }, sourceLocation: sourceLocation)
  for output in outputs {
    let haystack = Haystack(SecretBytes(output))
    let found = traces.filter { SecretPattern(SecretBytes(utf8: $0)).isFound(in: haystack) }
    #expect(
      found.isEmpty, "\(String(decoding: output.prefix(2000), as: UTF8.self))",
      sourceLocation: sourceLocation)
  }
}

@Suite struct SecrecyTests {
  private let secret = "Zq8/vX+kPw3<mN>7&tR5-yH2jL9"

  private func scenario(_ launch: String) -> String {
    """
    secrets:
      token: { from: { defaults: token }, value: "\(secret)" }
    builds:
      - id: "1"
      - { id: "2", swift: { sources: [Leaky.swift], launch: '\(launch)' } }
    """
  }

  @Test func aBuildThatPrintsStoresAndTrapsWithItsSecretLeavesNoTrace() throws {
    let workspace = try Workspace()
    try workspace.write(
      #"""
      import CryptoKit
      import Foundation

      func leak() throws {
        guard let token = UserDefaults.standard.string(forKey: "token") else { return }
        let data = Data(token.utf8)
        let hex = data.map { String(format: "%02x", $0) }.joined()
        let json = String(decoding: try JSONEncoder().encode([token]), as: UTF8.self)
        let digest = SHA256.hash(data: data).map { String(format: "%02x", $0) }.joined()
        let forms = [token, hex, hex.uppercased(), json, digest]
          + (0..<3).map { (Data(count: $0) + data).base64EncodedString() }
        print(forms)
        FileHandle.standardError.write(token.data(using: .utf16LittleEndian) ?? data)
        for name in forms where name != digest {
          UserDefaults.standard.set(token, forKey: name)
          let item: [CFString: Any] = [kSecClass: kSecClassGenericPassword, kSecAttrAccount: name]
          SecItemAdd(item as CFDictionary, nil)
        }
        fatalError("cannot use \(forms.joined(separator: " "))")
      }
      """#, to: "Leaky.swift")
    try workspace.write(scenario("try leak()"), to: "leaky.yaml")
    var outputs: [Data] = []
    for format in ["text", "json", "junit", "sarif", "github", "xcode"] {
      let result = try workspace.keydrill("run", "leaky.yaml", "--depth", "0", "--format", format)
      #expect(result.status == 1)
      outputs += [result.output, result.errors]
    }
    let result = try workspace.report("leaky.yaml", "--depth", "0").scenarios[0]
    #expect(result.checks[.secrecy] == .fail)
    #expect(result.checks[.completes] == .fail)
    let replay = try workspace.keydrill("replay", #require(result.findings.last).case)
    #expect(replay.status == 1)
    expectNoTrace(
      of: secret,
      in: outputs + [replay.output, replay.errors] + (try workspace.files(under: "artifacts")))
  }

  @Test func aCompileErrorAndAScenarioMistakeDoNotQuoteTheSecret() throws {
    let workspace = try Workspace()
    try workspace.write("let token: Int = \"\(secret)\"\n", to: "Leaky.swift")
    try workspace.write(scenario("_ = token"), to: "broken.yaml")
    try workspace.write(scenario("").replacing("from:", with: "form:"), to: "mistyped.yaml")
    let results = try ["broken.yaml", "mistyped.yaml"].map { try workspace.keydrill("run", $0) }
    #expect(results.map(\.status) == [3, 2])
    #expect(results[0].outputText.contains("Leaky.swift:1"))
    expectNoTrace(
      of: secret,
      in: results.flatMap { [$0.output, $0.errors] } + (try workspace.files(under: "artifacts")))
  }
}
