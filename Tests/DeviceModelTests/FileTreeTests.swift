import DeviceModel
import Testing
import Wire

struct FileTreeTests {
  var device = Device()
  let file = FilePath(path: "Documents/vault/a")
  let folder = FilePath(path: "Documents/vault")
  let bytes = SecretBytes([1, 2])

  var paths: [String] { device.store.listing(for: app).files.keys.map(\.path).sorted() }

  @Test(arguments: [
    (FileProtection.unprotected, [true, true], [true, true]),
    (.untilFirstUnlock, [true, false], [true, false]),
    (.completeUnlessOpen, [false, false], [true, true]),
    (.complete, [false, false], [false, false]),
  ])
  mutating func aClassSaysWhenAFileCanBeReadAndMade(
    protection: FileProtection, reads: [Bool], makes: [Bool]
  ) throws {
    let write = StorageCall.writeFile(file, contents: bytes, how: .atomic(protection))
    try device.run(write)
    for (index, state) in [LockState.locked, .beforeFirstUnlock].enumerated() {
      var locked = Device(store: device.store, lockState: state)
      #expect(try (locked.status(.readFile(file)) == .success) == reads[index])
      #expect(try (locked.status(write) == .success) == makes[index])
      #expect(try locked.status(.writeFile(file, contents: nil)) == .success)
    }
  }

  @Test mutating func aNewFileTakesItsFoldersClassAndACopyItsOriginals() throws {
    let copy = FilePath(path: "Documents/copy")
    try device.run(.manageFile(folder, .protect(.complete)))
    try device.run(.writeFile(file, contents: bytes))
    try device.run(.writeFile(copy, contents: bytes, how: .copy(of: file)))
    device.lock()
    #expect(try device.status(.readFile(file)) == .interactionNotAllowed)
    #expect(try device.status(.readFile(copy)) == .interactionNotAllowed)
  }

  @Test mutating func anEntitlementGivesTheClassOfFilesThatAskForNone() throws {
    var client = app
    client.defaultFileProtection = .complete
    let chosen = FilePath(path: "Documents/chosen")
    _ = try device.perform(.writeFile(file, contents: bytes), as: client)
    _ = try device.perform(
      .writeFile(chosen, contents: bytes, how: .atomic(.untilFirstUnlock)), as: client)
    device.lock()
    #expect(try device.status(.readFile(file)) == .interactionNotAllowed)
    #expect(try device.status(.readFile(chosen)) == .success)
  }

  @Test mutating func aFullDiskRefusesOnlyWhatTakesSpace() throws {
    try device.run(.writeFile(file, contents: bytes))
    device.isDiskFull = true
    #expect(try device.status(.writeFile(file, contents: bytes, how: .atomic(nil))) == .diskFull)
    #expect(
      try device.status(.writeFile(file, contents: SecretBytes([1]), how: .toOpenFile)) == .success)
    #expect(try device.status(.writeFile(file, contents: SecretBytes([]))) == .success)
    #expect(try device.status(.writeFile(file, contents: bytes, how: .toOpenFile)) == .diskFull)
    #expect(try device.status(.moveFile(file, to: FilePath(path: "tmp/a"))) == .success)
  }

  @Test mutating func aRestoreDropsWhatIsExcludedAndAnAtomicWriteEndsAFilesExclusion() throws {
    let (rewritten, edited) = (FilePath(path: "Documents/b"), FilePath(path: "Documents/c"))
    for path in [file, rewritten, edited] { try device.run(.writeFile(path, contents: bytes)) }
    for path in [folder, rewritten, edited] {
      try device.run(.manageFile(path, .excludeFromBackup(true)))
    }
    try device.run(.writeFile(rewritten, contents: bytes, how: .atomic(nil)))
    try device.run(.writeFile(edited, contents: bytes))
    device.store.apply(.restoreToSameDevice)
    #expect(device.store.listing(for: app) == FileListing(files: [rewritten: bytes]))
  }

  @Test mutating func excludingLibraryFromBackupsTakesTheDefaultsToo() throws {
    try device.run(.writeDefault(suite: nil, key: "a", value: .bool(true)))
    try device.run(.manageFile(FilePath(path: "Library"), .excludeFromBackup(true)))
    device.store.apply(.restoreToNewDevice)
    #expect(device.store.values.isEmpty)
  }

  @Test mutating func aPurgeEmptiesCachesAndTmpAndNothingElse() throws {
    for path in ["Documents/tmp/a", "Library/Caches/x/a", "Library/CachesOfMine", "tmp/a"] {
      try device.run(.writeFile(FilePath(path: path), contents: bytes))
    }
    device.store.apply(.purge)
    #expect(paths == ["Documents/tmp/a", "Library/CachesOfMine"])
    #expect(device.store.listing(for: app).folders == [FilePath(path: "Documents/tmp")])
  }

  @Test(arguments: DeviceEvent.allCases)
  func onlyAReinstallOrARestoreChangesTheVendorIdentifier(event: DeviceEvent) {
    var store = Store()
    store.apply(event)
    let (before, after) = (Store().profile(forRelease: 0), store.profile(forRelease: 0))
    let changes = event == .reinstall || event.rawValue.hasPrefix("restore")
    #expect((before.vendorSeed != after.vendorSeed) == changes)
    #expect((before.containerSeed != after.containerSeed) == changes)
    let updated = store.profile(forRelease: 1)
    #expect(updated.vendorSeed == after.vendorSeed && updated.containerSeed != after.containerSeed)
  }

  @Test mutating func aFolderMovesInOneCallWithItsAttributes() throws {
    let target = FilePath(path: "Library/moved")
    try device.run(.writeFile(file, contents: bytes))
    try device.run(.manageFile(FilePath(path: "Documents/vault/empty"), .makeFolder))
    try device.run(.manageFile(folder, .excludeFromBackup(true)))
    try device.run(.moveFile(folder, to: target))
    #expect(paths == ["Library/moved/a"])
    #expect(
      device.store.listing(for: app).folders.map(\.path) == [
        "Library/moved", "Library/moved/empty",
      ])
    #expect(try device.value(.manageFile(target, .readBackupExclusion)) == .bool(true))
  }

  @Test mutating func aStoreIsAsItWasOnceAFolderIsGone() throws {
    #expect(try device.run(.manageFile(folder, .makeFolder)).changedStore)
    #expect(device.store != Store())
    try device.run(.manageFile(folder, .removeFolder))
    #expect(device.store == Store())
  }

  @Test(arguments: [FileLockTarget.path, .openFile])
  mutating func replacingALockFileDefeatsOnlyALockOnTheOpenFile(target: FileLockTarget) throws {
    let shared = FilePath(group: "group.x", path: "lock")
    let widget = Client(app: "com.example.app.widget", groups: ["group.x"])
    let open = StorageCall.manageFile(shared, .create(isExclusive: false, nil))
    let lock = StorageCall.lockFile(shared, isShared: false, waits: true, on: target)
    for call in [open, lock] { try device.run(call) }
    let shown = try device.perform(open, as: widget).reply.sharedFiles
    #expect(shown == FileListing(files: [shared: SecretBytes([])]))
    #expect(device.isBlocked(lock, for: widget))
    for call in [.writeFile(shared, contents: bytes, how: .atomic(nil)), open] {
      _ = try device.perform(call, as: widget)
    }
    #expect(device.isBlocked(lock, for: widget) == (target == .path))
  }
}
