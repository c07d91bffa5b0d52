import AppleFormats
import DeviceModel
import FormatSupport
import Foundation
import Snapshots
import Testing
import Wire

@Suite struct ImportTests {
  private static let preferences: Data = (["token": "CANARY", "schemaVersion": 2] as PlistValue)
    .binaryPlist

  private static func container(_ folder: String, id: String) -> [String: Data] {
    [
      "\(folder)/.com.apple.mobile_container_manager.metadata.plist": PlistValue.dictionary([
        "MCMMetadataIdentifier": .string(id)
      ]).binaryPlist,
      "\(folder)/Library/Preferences/\(id).plist": preferences,
    ]
  }

  @Test func readsAnAppDataBundle() throws {
    let yaml = try imported(
      [
        "A.xcappdata/AppDataInfo.plist": (["CFBundleIdentifier": "org.shop.app"] as PlistValue)
          .xmlPlist,
        "A.xcappdata/AppData/Library/Preferences/org.shop.app.plist": Self.preferences,
        "A.xcappdata/AppData/Library/Preferences/org.shop.suite.plist": Self.preferences,
        "A.xcappdata/AppData/Documents/session.json": #"{"token": "CANARY"}"#.utf8Data,
        "A.xcappdata/AppData/Documents/CANARY tax return.pdf": Data([1, 2, 3]),
        "A.xcappdata/AppData/Library/Caches/CANARY": Data([1]),
      ], paths: ["A.xcappdata"])
    #expect(
      !yaml.contains("CANARY") && yaml.contains("Documents/<name 1>.pdf")
        && yaml.contains("The keychain:"))
    let result = try store(
      yaml, secret("a", key: "token"),
      secret("b", at: .file(FilePath(path: "Documents/session.json"))))
    #expect(
      result[key: "token"] == .text("a-value")
        && result[key: "schemaVersion", "org.shop.suite"] == .integer(2))
    #expect(
      result.values[.file(container: client.app, path: "Documents/session.json")]?.utf8Text
        == #"{"token":"b-value"}"#)
  }

  @Test func picksTheAppOutOfASimulator() throws {
    let home = "D/data/Containers"
    var files = Self.container(home + "/Data/Application/1", id: "com.apple.Maps")
    files.merge(Self.container(home + "/Data/Application/2", id: "org.shop.app")) { $1 }
    files.merge(Self.container(home + "/Data/Application/3", id: "org.shop.app.widget")) { $1 }
    files.merge(Self.container(home + "/Shared/AppGroup/4", id: "group.shop")) { $1 }
    let yaml = try imported(files, paths: ["D"])
    #expect(try yaml == imported(files, paths: ["D/data/"]))
    #expect(
      try Snapshot(yaml: yaml, file: "").defaultsEntries.map(\.suite) == [
        nil, nil, "group.shop", "group.shop",
      ])

    files.merge(Self.container(home + "/Data/Application/5", id: "org.other.app")) { $1 }
    #expect(
      failure { try imported(files, paths: ["D"]) }.contains(
        "pass --app with one of: org.other.app, org.shop.app"))
    #expect(try imported(files, paths: ["D"], app: "org.shop.app") == yaml)
  }

  @Test func readsDefaultsReadOutputAndSaysWhatItLacks() throws {
    let yaml = try imported([
      "out.txt": "{ schemaVersion = 2; key = {length = 32, bytes = 0x00 ... 1f }; }".utf8Data
    ])
    #expect(
      yaml.contains("  key: {<data>: \"<hidden>\"}\n  schemaVersion: 2\n")
        && yaml.contains("prints no types"))
  }

  @Test func readsObjectionJSON() throws {
    let yaml = try imported(["dump": Dumps.objectionJSON.utf8Data])
    #expect(
      !yaml.contains("CANARY") && !yaml.contains("ann@")
        && yaml.contains("synchronizable, an internet"))
    let result = try store(yaml, secret("token", service: "com.example.auth", account: "someone"))
    let item = try #require(result.items.first { $0.itemClass == .genericPassword })
    #expect(
      item.data == SecretBytes(utf8: #"{"token":"token-value"}"#)
        && item.attributes[.account] == .text("someone"))
    #expect(
      item.accessibility == .whenUnlockedThisDeviceOnly && item.accessControl == .biometryCurrentSet
    )
    #expect(result.items.count { $0.itemClass == .key } == 2)
  }

  @Test func readsObjectionTable() throws {
    let yaml = try imported(["dump": Dumps.objectionTable.utf8Data])
    let result = try store(
      yaml, secret("token", service: "auth", account: "access token", group: "T.any"))
    let items = result.items.sorted { $0.stamp.serial < $1.stamp.serial }
    #expect(
      items.map(\.data) == [SecretBytes(utf8: "token-value"), SecretBytes(utf8: "2")]
        && !yaml.contains("CANARY"))
    #expect(items.map(\.group) == ["T.any", client.groups[0]])
    #expect(items.map(\.accessibility) == [.afterFirstUnlock, .whenUnlocked])
  }

  @Test(arguments: ["山田太郎    ", "山田太郎        ", "Zoe\u{308}         "])
  func alignsATableWithWideOrCombiningCharacters(account: String) throws {
    let table = """
      Type      Account       Service  Data
      --------  ------------  -------  ----
      Password  \(account)  auth     xyz
      """
    let yaml = try imported(["dump": table.utf8Data])
    #expect(yaml.contains("service: \"auth\"\n  account: \"<name 1>\"\n  data: \"<hidden>\""))
  }

  @Test(arguments: ["\n", "\r\n"]) func readsKeychainDumper(ending: String) throws {
    let yaml = try imported([
      "dump": Dumps.keychainDumper.replacingOccurrences(of: "\n", with: ending).utf8Data
    ])
    #expect(!yaml.contains("CANARY") && !yaml.contains("jdoe") && yaml.contains("Apple's own"))
    let items = try store(yaml).items.sorted { $0.stamp.serial < $1.stamp.serial }
    #expect(items.map(\.itemClass) == [.genericPassword, .internetPassword])
    #expect(items[0].isSynchronizable && items[0].accessibility == .afterFirstUnlock)
    #expect(
      items[0].attributes[.generic] == .data(SecretBytes(utf8: "name1"))
        && items[0].attributes[.account] == .text("name1"))
    #expect(items[1].attributes[.server] == .text("example.com") && items[0].data != items[1].data)
  }

  @Test(arguments: [
    (Data(), "the file is empty"), ("CANARY".utf8Data, "not recognised"),
    (preferences.dropLast(3), "cut short"),
    (#"{"a": "CANARY"}"#.utf8Data, "not JSON"),
    (#"[{"a": "CANARY"}]"#.utf8Data, "entry 1: there is no item_class"),
    (Dumps.objectionJSON.utf8Data.dropLast(40), "bad:8: error: the JSON is cut short"),
    (Dumps.keychainDumper.utf8Data.prefix(70), "no Keychain Data line"),
    (
      Dumps.objectionTable.replacingOccurrences(of: "access token", with: "CANARY CANARY CANARY")
        .utf8Data, "does not fit"
    ),
    ("SQLite format 3\0".utf8Data, "SQLite"),
    (PlistValue.array(["CANARY"]).xmlPlist, "not a dictionary"),
    (preferences, "would both be the standard defaults"),
  ])
  func refusesDamagedOrUnknownInput(data: Data, cause: String) {
    let message = failure { try imported(["bad": data, "good.plist": Self.preferences]) }
    #expect(message.contains(cause) && !message.contains("CANARY"))
  }

  @Test(.enabled(if: Files.hasSamples)) func importsEverySample() throws {
    var itemCounts: [Int] = []
    for folder in ["keychain-dumps", "preferences"].map({ "\(Files.samples)/\($0)" }) {
      for name in try InputFile.names(in: folder) {
        let yaml = try Snapshot(importing: ["\(folder)/\(name)"], app: nil).yaml
        #expect(!["SmJSWxEs", "WOg1DfuH", "mysecretpass", "Doodah"].contains(where: yaml.contains))
        itemCounts.append(try store(yaml).items.count)
      }
    }
    #expect(itemCounts == [2, 1, 0, 0, 0, 0, 0, 0, 0])
  }
}
