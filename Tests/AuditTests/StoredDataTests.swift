import AppleFormats
import Audit
import Foundation
import Reports
import Testing

private func plist(_ entries: [String: PlistValue]) -> PlistValue { .dictionary(entries) }

@Test func preferencesAreJudgedByKeyAndShapeAndNeverShown() throws {
  let privateKey = "-----BEGIN " + "PRIVATE KEY-----\nMIIBVQIBADANBgkq\n-----END PRIVATE KEY-----"
  let archive = plist(["$objects": .array([.string(webToken)])]).binaryPlist
  let preferences = plist([
    "authToken": .string(randomValue), "blob": .string(webToken),
    "pem": .data(Array(privateKey.utf8)),
    "user": .data(Array(#"{"name":"a","password":"\#(randomValue)"}"#.utf8)),
    "archive": .data(Array(archive)), "token.\(randomValue)": .string("a"),
    "password": .string(""), "biometricAuth": .bool(true), "theme": .string("dark"),
  ])
  let result = try audit(folder: [
    "A.xcappdata/AppData/Library/Preferences/app.plist": preferences.binaryPlist
  ])
  #expect(
    result.findings.map(\.key) == [
      "archive.$objects.0", "authToken", "blob", "pem", "token.<hidden>", "user.password",
    ])
  #expect(result.findings.allSatisfy { $0.rule == .storedSecret })
  for format in ReportFormat.allCases {
    let output = result.render(format, strict: false, directory: "/")
    #expect(output.contains("authToken"))
    #expect(![randomValue, webToken, "MIIB"].contains(where: output.contains))
  }
}

@Test func shippedSettingsAreJudged() throws {
  let info = plist([
    "APIKey": .string(randomValue), "ClientSecret": .string("$(CLIENT_SECRET)"),
    "Fabric": .dictionary(["APIKey": .string(randomValue)]),
    "MapsToken": .string("YOUR_TOKEN_HERE"),
    "NSFaceIDUsageDescription": .string("Unlocks your password"),
  ])
  let settings =
    "// SECRET = \(randomValue)\r\nAPI_KEY[sdk=iphoneos*] = \(randomValue)\r\nAUTH_HOST = example.com\r\nTOKEN =\r\n"
  let result = try audit(folder: ["Info.plist": info.xmlPlist, "A.xcconfig": Data(settings.utf8)])
  #expect(result.findings.map(\.key) == ["API_KEY", "APIKey"])
  #expect(result.findings.first?.line == 2)
  #expect(result.findings.allSatisfy { $0.rule == .secretInConfiguration && $0.line > 1 })
}

@Test func snapshotsAreJudged() throws {
  let snapshot = """
    format: 1
    defaults:
      theme: "<hidden>"
      authToken: "<hidden>"
      password: { <date>: "1" }
      auth: true
    suites:
      group.app:
        apiKey: { <data>: "<hidden>" }
    """
  let result = try audit(folder: [
    "state.yaml": Data(snapshot.utf8), "other.yaml": Data("token: a".utf8),
  ])
  #expect(result.findings.map { "\($0.line) \($0.key)" } == ["4 authToken", "9 apiKey"])
  #expect(result.keys.map(\.domain) == [.suite("group.app"), .standard])
}

@Test(arguments: [
  ("let apiKey = \"\(randomValue)\"", "apiKey"),
  ("let secret: String? = \"\(randomValue)\"", "secret"),
  ("Client(clientSecret: \"\(randomValue)\")", "clientSecret"),
  ("[\"api_key\": \"\(randomValue)\"]", "api_key"),
  ("var password: String { return \"hunter2\" }", "password"),
  ("let password = \"hunter2\"", "password"), ("use(\"Bearer \(webToken)\")", "literal"),
  ("let password = \"SuperSecret123!\"", "password"),
])
func literalSecretsAreFound(source: String, key: String) {
  #expect(keys(in: source) == [key])
}

@Test(arguments: [
  #"let tokenKey = "com.example.token.v2""#, #"case nightscoutAPIKey = "nightscoutAPIKey""#,
  #"let password = "Enter your password""#, #"let apiKey = "YOUR_API_KEY_123""#,
  #"let token = "\u{001A}""#,
  #"let passwordKey = "m5WiFiPassword1""#, #"pem.hasPrefix("-----BEGIN PRIVATE KEY-----")"#,
  #"redact("-----BEGIN PRIVATE KEY----- (redacted) -----END PRIVATE KEY-----")"#,
  "let commit = \"\(randomValue)\"", #"let tokenURL = "https://example.com/oauth2/v4""#,
  "let apiKey = \"pk_live_\(randomValue)\"",
])
func namesAndLabelsAreNot(source: String) {
  #expect(keys(in: source) == [])
}

@Test(arguments: [
  ("struct V_Previews: PreviewProvider", true), ("#Preview", true), (#"#Preview("Dark")"#, true),
  ("enum MockLogin", true), ("enum TestValues", true), ("class Checks: XCTestCase", true),
  ("struct LoginTests", true), ("enum TestFlightSetup", false), ("class SpeedTestClient", false),
  ("struct LinkPreview", false),
])
func sampleCodeIsJudgedByShapeAlone(header: String, isSample: Bool) {
  let source = "\(header) { let password = \"hunter2\"\n let jwt = \"\(webToken)\" }"
  #expect(keys(in: source) == (isSample ? ["jwt"] : ["password", "jwt"]))
}

@Test func foldersOfOthersAreSkippedAndDamageIsReported() throws {
  let source = Data(#"defaults.set(v, forKey: "token")"#.utf8)
  let files = [
    "App/A.SWIFT": Data([0x0A]) + source, "App/Latin1.m": Data([0x2F, 0x2F, 0xE9, 0x0A]),
    "Pods/B.swift": source,
    "AppTests/C.swift": source,
    "Demo/D.swift": source, "Info.plist": Data("<plist><dict>".utf8),
  ]
  let result = try audit(folder: files, excluding: ["Demo"])
  #expect(result.findings.map(\.line) == [2])
  #expect(result.skipped.count == 2)
  #expect(result.errors.count == 2 && !result.isComplete)
}

@Test func aPreprocessedInfoPlistIsRead() throws {
  let info =
    "<plist><dict>\n#ifdef BETA\n<key>APIKey</key><string>\(randomValue)</string>\n#endif\n</dict></plist>"
  #expect(try audit(folder: ["Info.plist": Data(info.utf8)]).findings.map(\.line) == [3])
}

@Test func aPreviewMayEndTheFileUnfinished() {
  #expect(keys(in: "let password = \"hunter2\"\n#Preview") == ["password"])
}
