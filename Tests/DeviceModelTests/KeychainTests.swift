import DeviceModel
import Testing
import Wire

/// The rules that conformance cases cannot state: values carried between calls, order, and effects.
struct KeychainTests {
  var device = Device()
  let wantsData: Attributes = ["r_Data": .bool(true)]

  @Test mutating func aPersistentReferenceFollowsItsItemUntilItIsDeleted() throws {
    let added = password("a", ["v_Data": data("one"), "r_PersistentRef": .bool(true)])
    let reference = try #require(try device.value(.add(added)))
    let read = StorageCall.copy(["v_PersistentRef": reference, "r_Data": .bool(true)])
    #expect(reference.bytes?.exposed.count == 20)
    try device.run(.update(password("a"), changes: ["acct": .text("b"), "sync": .bool(true)]))
    device.store.apply(.restoreToNewDevice)
    #expect(try device.value(read) == data("one"))
    let stranger = Client(app: "other", groups: ["T.other"])
    #expect(try device.perform(read, as: stranger).reply.status == .itemNotFound)
    #expect(try device.status(.delete(["v_PersistentRef": reference])) == .success)
    try device.run(.add(added))
    #expect(try device.status(read) == .itemNotFound)
  }

  @Test mutating func anUpdateAdvancesOnlyTheModificationDate() throws {
    try device.add("a")
    let before = device.store
    try device.run(.update(password("a"), changes: ["v_Data": data("a")]))
    #expect(device.store.items[0].stamp.created == before.items[0].stamp.created)
    #expect(device.store.items[0].stamp.modified > before.items[0].stamp.modified)
    #expect(device.store == before)
  }

  @Test mutating func theLimitComesBeforeDecryption() throws {
    try device.add("a", ["pdmn": .text("ck")])
    try device.add("b")
    device.lock()
    let first = try device.run(.copy(password(nil, wantsData)))
    device.reversesOrder = true
    let second = try device.run(.copy(password(nil, wantsData)))
    #expect(Set([first.reply.status, second.reply.status]) == [.success, .interactionNotAllowed])
    #expect(first.dependedOnOrder && second.dependedOnOrder)
    #expect(try !device.run(.copy(password("a", wantsData))).dependedOnOrder)
  }

  @Test mutating func theOrderStartsWithTheGroup() throws {
    for account in ["a", "b", "c", "d"] {
      try device.add(account, ["agrp": .text("T.shared"), "v_Data": data("shared")])
      try device.add(account)
      #expect(try device.value(.copy(password(account, wantsData))) == data(account))
    }
  }

  @Test func newItemsComeInOrderAndEqualStoresAnswerAlike() throws {
    let readAll = StorageCall.copy(password(nil, ["r_Data": .bool(true), "m_Limit": .integer(9)]))
    var nextLaunches: Set<StoredValue?> = []
    for accounts in [["a", "b", "c"], ["c", "a", "b"]] {
      var launch = Device()
      for account in accounts { try launch.add(account) }
      #expect(try launch.value(readAll) == .array(accounts.map(data)))
      launch = Device(store: launch.store)
      nextLaunches.insert(try launch.value(readAll))
    }
    #expect(nextLaunches.count == 1)
  }

  @Test mutating func aSynchronizableItemMayBeThisDeviceOnly() throws {
    let outcome = try device.run(.add(password("a", ["sync": .bool(true), "pdmn": .text("aku")])))
    #expect(outcome.reply.status == .success && outcome.assumption != nil)
  }

  @Test mutating func theLastRowDecidesWhetherAFailedUpdateCommits() throws {
    try device.add("a", ["pdmn": .text("ck")])
    try device.add("b")
    device.lock()
    var kept: Set<Bool> = []
    for reversed in [false, true] {
      var trial = device
      trial.reversesOrder = reversed
      let outcome = try trial.run(.update(password(nil), changes: ["labl": .text("x")]))
      #expect(outcome.reply.status == .interactionNotAllowed && outcome.dependedOnOrder)
      #expect(outcome.changes.isEmpty == (trial.store == device.store))
      kept.insert(outcome.changes.isEmpty)
    }
    #expect(kept == [false, true])
  }

  @Test mutating func anOutcomeSaysWhatWasReturnedAndChanged() throws {
    try device.add("a", ["gena": data("a")])
    try device.add("b", ["gena": data("hidden here")])
    let wantsAttributes: Attributes = ["r_Attributes": .bool(true)]
    #expect(try device.run(.copy(password("a"))).returned.isEmpty)
    #expect(try device.run(.copy(password("a", wantsAttributes))).returned.isEmpty)
    #expect(try device.run(.copy(password("b", wantsAttributes))).returned.count == 1)
    let returned = try device.run(.copy(password("a", wantsData))).returned
    let changes = try device.run(.update(password("a"), changes: ["acct": .text("c")])).changes
    #expect([changes[0].slot] == returned && changes[0].new == nil)
    #expect(changes[1].old == nil && changes[1].new?.value == data("a"))
  }

  @Test mutating func aHiddenLockedItemIsAnAssumption() throws {
    try device.add("a")
    device.lock()
    device.hidesLockedItems = true
    let outcome = try device.run(.copy(password("a", wantsData)))
    #expect(outcome.reply.status == .itemNotFound && outcome.assumption != nil)
    #expect(!outcome.reply.isProtectedDataAvailable)
    #expect(try device.status(.add(password("a"))) == .interactionNotAllowed)
  }

  @Test(arguments: [PromptAnswer.lockedOut, .notEnrolled])
  mutating func withoutBiometryOnlyAPasscodeFallbackWorks(answer: PromptAnswer) throws {
    try device.add("face", ["accc": .accessControl(control(.biometryAny))])
    try device.add("any", ["accc": .accessControl(control(.userPresence))])
    device.promptAnswer = answer
    let refused = try device.run(.copy(password("face")))
    #expect(refused.reply.status == .authFailed && refused.assumption != nil && !refused.prompted)
    let allowed = try device.run(.copy(password("any")))
    #expect(allowed.reply.status == .success && allowed.prompted)
  }

  @Test mutating func aCopyClearsADeadRowAway() throws {
    try device.add("a", ["accc": .accessControl(control(.biometryCurrentSet))])
    device.store.apply(.biometryReenrolled)
    #expect(device.store.items.isEmpty)
    #expect(try device.status(.copy(password("a"))) == .itemNotFound)
    #expect(try device.status(.delete(password("a"))) == .itemNotFound)
  }

  @Test mutating func whatIsNotModelledIsNamed() {
    #expect(throws: UnsupportedCall(name: "SecTrust")) { try device.run(.unsupported("SecTrust")) }
    #expect(throws: UnsupportedCall.self) { try device.add("a", ["tkid": .text("smartcard")]) }
  }
}
