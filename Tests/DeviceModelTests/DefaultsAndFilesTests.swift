import DeviceModel
import Testing
import Wire

struct DefaultsAndFilesTests {
  var device = Device()
  let file = FilePath(path: "Documents/a")

  @Test mutating func beforeTheFirstUnlockOnlyNewDefaultsCanBeRead() throws {
    try device.run(.replaceDomain(suite: nil, values: ["a": .integer(1), "b": .integer(1)]))
    device = Device(store: device.store, lockState: .beforeFirstUnlock)
    #expect(try device.status(.readDefault(suite: nil, key: "a")) == .itemNotFound)
    #expect(
      try device.run(.writeDefault(suite: nil, key: "b", value: .integer(2))).assumption != nil)
    #expect(try device.value(.readDomain(suite: nil)) == .dictionary(["b": .integer(2)]))
    device = Device(store: device.store)
    #expect(
      try device.value(.readDomain(suite: nil))
        == .dictionary(["a": .integer(1), "b": .integer(2)]))
  }

  @Test mutating func aDomainReadBeforeTheFirstUnlockStaysEmptyInThatProcessOnly() throws {
    let suites = ["group.x", "other"]
    for suite in suites {
      try device.run(.writeDefault(suite: suite, key: "a", value: .bool(true)))
    }
    device = Device(store: device.store, lockState: .beforeFirstUnlock)
    try device.run(.readDefault(suite: "group.x", key: "unrelated"))
    device.unlock()
    let read = StorageCall.readDefault(suite: "group.x", key: "a")
    let outcome = try device.run(read)
    #expect(outcome.reply.status == .itemNotFound && outcome.assumption != nil)
    #expect(try device.status(.readDefault(suite: "other", key: "a")) == .success)
    let widget = Client(app: "com.example.app.widget", groups: app.groups)
    #expect(try device.perform(read, as: widget).reply.status == .success)
    try device.run(.writeDefault(suite: "group.x", key: "a", value: .bool(false)))
    #expect(try device.value(read) == .bool(false))
  }

  @Test mutating func anExtensionSharesSuitesButNotStandardDefaults() throws {
    let widget = Client(app: "com.example.app.widget", groups: app.groups)
    for (suite, expected) in [(nil, Status.itemNotFound), ("group.x", .success)] {
      try device.run(.writeDefault(suite: suite, key: "a", value: .bool(true)))
      let outcome = try device.perform(.readDefault(suite: suite, key: "a"), as: widget)
      #expect(outcome.reply.status == expected)
    }
  }

  @Test mutating func filesNeedTheFirstUnlockAndAMoveReplacesNothing() throws {
    let other = FilePath(path: "Documents/b")
    for path in [file, other] { try device.run(.writeFile(path, contents: SecretBytes([1]))) }
    #expect(try device.status(.moveFile(file, to: other)) == .duplicateItem)
    device = Device(store: device.store, lockState: .beforeFirstUnlock)
    #expect(try device.status(.readFile(file)) == .interactionNotAllowed)
    #expect(try device.status(.writeFile(other, contents: nil)) == .success)
    #expect(try device.run(.moveFile(file, to: other)).changes.count == 2)
    #expect(try device.status(.readFile(file)) == .itemNotFound)
  }

  @Test mutating func aRestoreKeepsAllButCachesAndAReinstallKeepsOnlyTheKeychain() throws {
    try device.add("a")
    try device.run(.writeDefault(suite: nil, key: "a", value: .bool(true)))
    try device.run(.writeFile(file, contents: SecretBytes([1])))
    try device.run(.writeFile(FilePath(path: "Library/Caches/a"), contents: SecretBytes([1])))
    device.store.apply(.restoreToNewDevice)
    #expect(device.store.values.count == 2)
    device.store.apply(.reinstall)
    #expect(device.store.values.isEmpty && device.store.items.count == 1)
  }
}
