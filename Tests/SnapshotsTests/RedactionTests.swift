import AppleFormats
import FormatSupport
import Foundation
import Snapshots
import Testing

@Suite struct RedactionTests {
  @Test(
    arguments: [
      ("didMigrateToken", true, "true"), ("keychainSchemaVersion", 3, "3"),
      ("lastBuild", 20_240_131, "20240131"),
      ("appVersionKey", "2.0.1 (345)", "\"2.0.1 (345)\""), ("tokenMigration", "done", "\"done\""),
      ("migrationState", "copiedToGroup", "\"copiedToGroup\""), ("lastSeen", "1.4.2", "\"1.4.2\""),
      ("tokenExpiresAt", 1_700_000_000, "1700000000"), ("pinAttempts", 4, "4"),
      ("scale", 3.0, "3.0"),
      ("token", "", "\"\""), ("installed", .date(0), "{<date>: \"2001-01-01T00:00:00Z\"}"),
      ("hasRun", .data([1]), "{<data>: \"<bytes 01>\"}"),
      ("tokenMigrationState", "v2-copied", "\"v2-copied\""), ("versionCode", 140, "140"),
      ("tokenMigratedTo", 2, "2"),
      ("migrationBackup", "hunter", "\"<hidden>\""),
      ("migratedPinValue", 4821, "{<integer>: hidden}"),
      ("token", "abc", "\"<hidden>\""), ("x", "hunter", "\"<hidden>\""),
      ("authState", "hunter", "\"<hidden>\""),
      ("pin", 482, "{<integer>: hidden}"), ("pin", "482", "\"<hidden>\""),
      ("x", 4821, "{<integer>: hidden}"),
      ("passwordLength", 12, "{<integer>: hidden}"), ("migrationToken", "1.2.3", "\"<hidden>\""),
      ("z", 51.50735, "{<real>: hidden}"), ("birthDate", .date(5), "{<date>: hidden}"),
      ("serverVersion", "192.168.10.23", "\"<hidden>\""), ("host", "10.0.0.12", "\"<hidden>\""),
      ("blob", .data([9, 200, 3]), "{<data>: \"<hidden>\"}"),
    ] as [(String, PlistValue, String)])
  func keepsMarkersAndHidesTheRest(key: String, value: PlistValue, expected: String) throws {
    #expect(try imported(defaults: [key: value]).contains("\n  \(key): \(expected)\n"))
  }

  @Test(arguments: [
    ("token_ann.lee@example.org", "token_<name 1>"),
    ("com.example.app.token.ann@example.org.expiry", "com.example.app.token.<name 1>.expiry"),
    ("seen-3F2504E0-4F89-11D3-9A0C-0305E82C3301", "seen-<name 1>"),
    ("otp +44 7700 900123", "otp <name 1>"),
    ("user.8812345.token", "user.<name 1>.token"), ("Backup for Ann Lee", "Backup for <name 1>"),
    ("cache.q7Zp2LxV9aKd41Rt", "cache.<name 1>"), ("Ann’s iPhone", "<name 1>’s iPhone"),
    ("Anns iPhone", "<name 1> iPhone"), ("migrated_20240131", "migrated_20240131"),
    ("OAuth2TokenV2Storage", "OAuth2TokenV2Storage"),
    ("Access Token", "Access Token"), ("migrated.8812345", "migrated.<name 1>"),
    ("whatsNew_10.12.3", "whatsNew_10.12.3"),
  ])
  func hidesThePersonalPartOfAKey(key: String, expected: String) throws {
    let snapshot = try Snapshot(yaml: imported(defaults: [key: true]), file: "")
    #expect(snapshot.defaultsEntries.map(\.key) == [expected])
  }

  @Test func aListOfBytesIsHiddenButAShortListOfCountsStays() throws {
    let bytes = PlistValue.array((201...216).map { .integer($0) })
    let yaml = try imported(defaults: ["k": bytes, "tabs": .array([.integer(37), .integer(41)])])
    #expect(!yaml.contains("20") && yaml.contains("- 37"))
  }

  @Test func aNameHasOneNumberEverywhere() throws {
    let yaml = try imported(defaults: [
      "currentUser": "jdoe", "token_jdoe": "abcdefgh", "accounts": ["jdoe": 1, "mia": 1],
    ])
    #expect(
      yaml.contains("currentUser: \"<name 1>\"")
        && yaml.contains("token_<name 1>: \"<hidden>\""))
    #expect(!yaml.contains("jdoe") && !yaml.contains("mia"))
  }

  /// If the output depended on a secret at all, it could give away its length or a digest.
  @Test func theOutputDoesNotDependOnTheSecrets() throws {
    func yaml(_ value: String) throws -> String {
      let json = #"{"token":"\#(value)","version":2}"#
      return try imported(defaults: [
        "plain": .string(value), "data": .bytes(value), "list": [["k": .string(value)]],
        "json": .bytes(json),
        "base64": .string(json.utf8Data.base64EncodedString()),
        "twice": .bytes(#"{"a":"[\"\#(value)\"]"}"#),
        "archive": .data(Array(keyedArchive(["token": value]))), "token": .string(value),
        "seen.\(value)": true,
        "xml": .data(Array((["k": .string(value)] as PlistValue).xmlPlist)),
      ])
    }
    #expect(try yaml("short-secret") == yaml("a very much longer secret, with é in it"))
  }

  @Test func envelopesKeepTheirStructureAndTypes() throws {
    let yaml = try imported(defaults: [
      "json": .bytes(
        #"{"accessToken":"abc","expires":3.0,"ok":true,"refreshToken":"def","scopes":[null]}"#),
      "archive": .data(
        Array(keyedArchive(["name": "Ann", "password": "abc", "schemaVersion": "2"]))),
    ])
    let result = try store(
      yaml, secret("token", key: "json"), secret("refreshToken", key: "json"),
      secret("login", key: "archive"))
    #expect(
      result[key: "json"]?.utf8Text
        == #"{"accessToken":"token-value","expires":3.0,"ok":true,"refreshToken":"refreshToken-value","scopes":[null]}"#
    )
    let archive = try #require(try unarchived(result[key: "archive"]?.data ?? Data()))
    #expect(archive["password"] == "login-value" && archive["schemaVersion"] == "2")
    #expect(archive["name"]?.hasPrefix("filler") == true)
  }
}
