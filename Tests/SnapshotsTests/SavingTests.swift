import AppleFormats
import Basics
import DeviceModel
import FormatSupport
import Foundation
import OSSupport
import Scenarios
import Snapshots
import Testing
import Wire

@Suite struct SnapshotSavingTests {
  private static let spellings: [@Sendable (Data) -> Data] = [
    { $0 }, { "Bearer <".utf8Data + $0 + ">".utf8Data }, { [0xFF, 0] + $0 + [1] },
    { Data($0.flatMap { [$0, 0] }) }, { Data([0xFE, 0xFF] + $0.flatMap { [0, $0] }) },
    { Data(Hex.encode($0)) },
    { String(decoding: Hex.encode([7] + $0), as: UTF8.self).uppercased().utf8Data },
    { $0.base64EncodedData() }, { "Basic ".utf8Data + ("user:".utf8Data + $0).base64EncodedData() },
    { "v1_".utf8Data + ([0xFB] + $0 + [0xFF]).base64EncodedData() + ".x".utf8Data },
    {
      ([0xFB, 0xFF] + $0).base64EncodedString().replacing("+", with: "-").replacing("/", with: "_")
        .replacing("=", with: "").utf8Data
    },
    {
      (Data(count: 40) + $0 + Data(count: 40)).base64EncodedData(options: .lineLength64Characters)
    },
    { $0.base64EncodedData().base64EncodedData() }, { $0 + SHA256Digest.hex($0).utf8Data },
    { #"{"a":[1,2.0],"t":""#.utf8Data + $0.base64EncodedData() + #""}"#.utf8Data },
    { PlistValue.dictionary(["t": .data(Array($0))]).binaryPlist.base64EncodedData() },
    { PlistValue.dictionary(["t": .data(Array($0))]).xmlPlist },
  ]

  private func placement(_ value: Data) -> SecretPlacement {
    SecretPlacement(
      name: "token", value: SecretBytes(value), place: .defaults(key: "token", suite: nil))
  }

  private func state(_ value: StoredValue) -> Store {
    var store = Store()
    store[.defaults(domain: client.app, key: "token")] = .value(value)
    return store
  }

  private func saved(_ store: Store, _ value: Data) throws -> String {
    try Snapshot(store: store, secrets: [placement(value)], client: client).yaml
  }

  /// A snapshot saved under one secret must give, under another, what the build would have left.
  @Test(arguments: spellings.indices) func followsTheSecretThroughAnEncoding(index: Int) throws {
    var random = SeededRandom(seed: UInt64(index))
    let left = { (value: Data) in state(.data(SecretBytes(Self.spellings[index](value)))) }
    for length in [32, 33, 34] {
      let (first, second) = (
        Data(random.lettersAndDigits(count: length)), Data(random.lettersAndDigits(count: length))
      )
      let yaml = try saved(left(first), first)
      #expect(try yaml == saved(left(second), second))
      #expect(try store(yaml, placement(second)) == left(second), "\(yaml)")
    }
  }

  @Test func anArchiveOrEscapedJSONTakesASecretOfAnotherLength() throws {
    let (first, second) = ("pa\"ss/wörd <&>\n", "another, longer secret")
    let archive = try saved(
      state(.data(SecretBytes(keyedArchive(["token": first, "user": "ann"])))), first.utf8Data)
    let restored = try store(archive, placement(second.utf8Data))[key: "token"]
    #expect(try unarchived(restored?.data ?? Data()) == ["token": second, "user": "ann"])
    let json = try saved(state(.text(#"{"t": "pa\"ss\/w\u00f6rd <&>\n"}"#)), first.utf8Data)
    #expect(
      try store(json, placement(second.utf8Data))[key: "token"] == .text(#"{"t":"\#(second)"}"#))
  }

  @Test func keepsEverythingElseExactly() throws {
    func left(_ token: String) throws -> Store {
      var device = Device(store: state(.text(token)))
      let odd = "<json data>\u{85}\u{2028}\u{FEFF}\u{7F}\t'\" #: é\u{301}"
      let calls: [StorageCall] = [
        .add([
          .itemClass: .text("genp"), .service: .text(odd), .account: .text(token),
          .valueData: .data(SecretBytes([0, 255])),
        ]),
        .add([
          .itemClass: .text("inet"), .port: .integer(443), .synchronizable: .bool(true),
          .valueData: .data(SecretBytes(utf8: token)),
        ]),
        .writeDefault(
          suite: "group.a", key: token,
          value: .dictionary(["<data>": .text("true"), odd: .real(.infinity)])),
        .writeDefault(
          suite: nil, key: String(repeating: "k", count: 2000),
          value: .array([.date(0.25), .real(1e300), .array([])])),
        .writeDefault(suite: nil, key: "", value: .text("{ \"spaced\" : 1 }")),
        .writeFile(FilePath(path: "Documents/a b"), contents: SecretBytes(utf8: "x\(token)")),
      ]
      for call in calls { #expect(try device.perform(call, as: client).reply.status == .success) }
      return device.store
    }
    let yaml = try saved(left("first-secret"), "first-secret".utf8Data)
    let (restored, expected) = try (
      store(yaml, placement("the second one".utf8Data)), left("the second one")
    )
    #expect(
      restored == expected && restored.clock == expected.clock && !yaml.contains("first-secret"))
    #expect(restored.items.map(\.stamp.created) == expected.items.map(\.stamp.created))
  }

  @Test func refusesWhatNoPlaceholderCanStandFor() {
    let value = "abcdefghijklmnopqrstuvwxyz012345"
    let pieces = state(.array([.text(value), .text(String(value.prefix(20)))]))
    #expect(failure { try saved(pieces, value.utf8Data) }.contains("stores 'token' in pieces"))
    let shouted = state(.array([.text(value), .text(value.uppercased())]))
    #expect(failure { try saved(shouted, value.utf8Data) }.contains("no placeholder can stand for"))
    #expect(
      failure { try saved(state(.text(String(value.reversed()))), value.utf8Data) }.contains(
        "encrypts 'token'"))
  }
}
