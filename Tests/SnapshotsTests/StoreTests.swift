import AppleFormats
import DeviceModel
import FormatSupport
import Foundation
import Scenarios
import Snapshots
import Testing
import Wire
import YAMLTree

@Suite struct SnapshotStoreTests {
  static let fixture: String = Files.checkout + "/fixtures/snapshots/format-1.yaml"

  /// All that a file says, without its layout.
  private func outline(of node: YAMLNode) -> [String] {
    switch node.content {
    case .scalar(let text, let style): ["\(style) \(text)"]
    case .sequence(let items): ["["] + items.flatMap(outline) + ["]"]
    case .mapping(let entries): ["{"] + entries.flatMap { [$0.key] + outline(of: $0.value) } + ["}"]
    }
  }

  @Test func aFormatOneSnapshotOpensWhole() throws {
    let snapshot = try Snapshot.load(Self.fixture)
    let original = try String(contentsOfFile: Self.fixture, encoding: .utf8)
    let outlines = try [snapshot.yaml, original].map {
      outline(of: try YAMLDocument.load(text: $0, file: Self.fixture))
    }
    #expect(outlines[0] == outlines[1])

    let password = secret("password", at: .file(FilePath(path: "Documents/token.txt")))
    let result = try snapshot.store(
      placing: [secret("token", key: "authToken"), password], client: client)
    let expected: [String: StoredValue] = [
      "authToken": .text("token-value"), "draft.name1": .text("1 < 2"), "migrated": .bool(true),
      "schemaVersion": .integer(2),
      "header": .text("Basic " + "name1:password-value".utf8Data.base64EncodedString()),
      "scale": .real(3),
      "lastSync": .date(760_017_600), "salt": .data(SecretBytes([0, 255])),
      "userID": .integer(1001),
      "recent": .array([.text("1.4"), .dictionary(["nested": .dictionary([:])])]),
      "session": .text(
        #"{"expires":null,"refreshToken":"filler1000002"}"#.utf8Data.base64EncodedString()),
    ]
    for (key, value) in expected { #expect(result[key: key] == value, "\(key)") }
    #expect(try PropertyList(result[key: "archive"]?.data ?? Data()).root == ["root": .uid(1)])
    #expect(result[key: "widgetReady", "group.com.example.shop"] == .bool(false))
    #expect(
      result.values[.file(container: client.app, path: "Documents/token.txt")]?.utf8Text
        == "70617373776f72642d76616c7565")
    #expect(
      result.values.count == 15 && result.hardware.biometrySet == 3 && !result.hardware.hasBiometry)
    let items = result.items.sorted { $0.stamp.serial < $1.stamp.serial }
    #expect(items.map(\.stamp.serial) == [7, 8] && items[1].attributes[.port] == .integer(443))
    #expect(
      items[0].data == password.value && items[0].isSynchronizable
        && items[0].accessControl == .userPresence)
  }

  @Test(arguments: [
    ("format: 2\nnovelty: 1", "s.yaml:1:9: error: this snapshot has format 2, which is newer"),
    ("defaults: {}", "it has no 'format'"), ("format: 1\ndefault: {}", "did you mean 'defaults'?"),
    ("format: 1\ndefaults: {a: <hiden>}", "s.yaml:2:15: error: this is not a known placeholder"),
    ("format: 1\nkeychain: [{accessible: never}]", "one of whenUnlocked"),
    (
      "format: 1\ndefaults: {tokn: <hidden>}",
      "no defaults key 'token'\n  help: did you mean 'tokn'?"
    ),
    ("format: 1\nsuites: {group.a: {token: <hidden>}}", "it has one in group.a"),
    (
      "format: 1\ndefaults: {token: true}",
      "s.yaml:2: error: the value at the 'from' of 'token' has no placeholder"
    ),
    (
      "format: 1\ndefaults: {token: {a: <hidden>, b: <hidden>}}",
      "write \"<secret token>\" where it belongs"
    ),
    ("format: 1\ndefaults: {tok<name 1>: <hidden>, tok<name 2>: <hidden>}", "fits several names"),
  ])
  func saysWhatIsWrong(yaml: String, expected: String) {
    #expect(failure { try store(yaml, secret("token", key: "token")) }.contains(expected))
  }

  @Test func saysHowAKeychainItemDiffers() {
    let yaml = "format: 1\nkeychain: [{service: s, account: a, group: REAL.app, data: <hidden>}]"
    let message = failure { try store(yaml, secret("token", service: "s", account: "a")) }
    #expect(message.contains("differs only in 'group', which is 'REAL.app'"))
  }

  @Test func aHiddenNameTakesTheScenariosSpellingEverywhere() throws {
    let yaml =
      "format: 1\ndefaults: {user: <name 1>, token.<name 1>: <hidden>, b: <hidden>, c: <hidden>}"
    let result = try store(yaml, secret("token", key: "token.ann"))
    #expect(result[key: "user"] == .text("ann") && result[key: "token.ann"] == .text("token-value"))
    #expect(Set(result.values.map(\.value)).count == 4)
  }

  @Test func anEnclaveKeyIsOneThatTheDeviceCanUse() throws {
    let attributes: Attributes = [
      .applicationTag: .data(SecretBytes(utf8: "k")), .tokenID: .text("com.apple.setoken"),
    ]
    let place = Place.keychain(KeychainPlace(itemClass: .key, attributes: attributes))
    let result = try store(
      "format: 1\nkeychain: [{class: key, data: <hidden>}]", secret("key", at: place))
    #expect(result.canUseEnclaveKey(try #require(Array(result.items).first?.data)))
  }
}
