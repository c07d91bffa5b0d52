import DeviceModel
import Testing
import Wire

/// The rules that conformance cases cannot state: values carried between calls, order, and effects.
struct KeychainTests {
  var device = Device()
  let wantsData: Attributes = [.returnData: .bool(true)]

  @Test mutating func aPersistentReferenceFollowsItsItemUntilItIsDeleted() throws {
    let added = password("a", [.valueData: data("one"), .returnPersistentReference: .bool(true)])
    let reference = try #require(try device.value(.add(added)))
    let read = StorageCall.copy([.valuePersistentReference: reference, .returnData: .bool(true)])
    #expect(reference.bytes?.exposed.count == 20)
    try device.run(
      .update(password("a"), changes: [.account: .text("b"), .synchronizable: .bool(true)]))
    device.store.apply(.restoreToNewDevice)
    #expect(try device.value(read) == data("one"))
    let stranger = Client(app: "other", groups: ["T.other"])
    #expect(try device.perform(read, as: stranger).reply.status == .itemNotFound)
    #expect(try device.status(.delete([.valuePersistentReference: reference])) == .success)
    try device.run(.add(added))
    #expect(try device.status(read) == .itemNotFound)
  }

  @Test mutating func anUpdateAdvancesOnlyTheModificationDate() throws {
    try device.add("a")
    let before = device.store
    try device.run(.update(password("a"), changes: [.valueData: data("a")]))
    #expect(Array(device.store.items)[0].stamp.created == Array(before.items)[0].stamp.created)
    #expect(Array(device.store.items)[0].stamp.modified > Array(before.items)[0].stamp.modified)
    #expect(device.store == before)
  }

  @Test mutating func theLimitComesBeforeDecryption() throws {
    try device.add("a", [.accessible: .text("ck")])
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
      try device.add(account, [.accessGroup: .text("T.shared"), .valueData: data("shared")])
      try device.add(account)
      #expect(try device.value(.copy(password(account, wantsData))) == data(account))
    }
  }

  @Test func newItemsComeInOrderAndEqualStoresAnswerAlike() throws {
    let readAll = StorageCall.copy(
      password(nil, [.returnData: .bool(true), .matchLimit: .integer(9)]))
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
    let outcome = try device.run(
      .add(password("a", [.synchronizable: .bool(true), .accessible: .text("aku")])))
    #expect(outcome.reply.status == .success && outcome.assumption != nil)
  }

  @Test mutating func theLastRowDecidesWhetherAFailedUpdateCommits() throws {
    try device.add("a", [.accessible: .text("ck")])
    try device.add("b")
    device.lock()
    var kept: Set<Bool> = []
    for reversed in [false, true] {
      var trial = device
      trial.reversesOrder = reversed
      let outcome = try trial.run(.update(password(nil), changes: [.label: .text("x")]))
      #expect(outcome.reply.status == .interactionNotAllowed && outcome.dependedOnOrder)
      #expect(outcome.changes.isEmpty == (trial.store == device.store))
      kept.insert(outcome.changes.isEmpty)
    }
    #expect(kept == [false, true])
  }

  @Test mutating func anOutcomeSaysWhatWasReturnedAndChanged() throws {
    try device.add("a", [.generic: data("a")])
    try device.add("b", [.generic: data("hidden here")])
    let wantsAttributes: Attributes = [.returnAttributes: .bool(true)]
    #expect(try device.run(.copy(password("a"))).returned.isEmpty)
    #expect(try device.run(.copy(password("a", wantsAttributes))).returned.isEmpty)
    #expect(try device.run(.copy(password("b", wantsAttributes))).returned.count == 1)
    let returned = try device.run(.copy(password("a", wantsData))).returned
    let changes = try device.run(.update(password("a"), changes: [.account: .text("c")])).changes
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
    try device.add("face", [.accessControl: .accessControl(control(.biometryAny))])
    try device.add("any", [.accessControl: .accessControl(control(.userPresence))])
    device.promptAnswer = answer
    let refused = try device.run(.copy(password("face")))
    #expect(refused.reply.status == .authFailed && refused.assumption != nil && !refused.prompted)
    let allowed = try device.run(.copy(password("any")))
    #expect(allowed.reply.status == .success && allowed.prompted)
  }

  @Test mutating func aCopyClearsADeadRowAway() throws {
    try device.add("a", [.accessControl: .accessControl(control(.biometryCurrentSet))])
    device.store.apply(.biometryReenrolled)
    #expect(device.store.items.isEmpty)
    #expect(try device.status(.copy(password("a"))) == .itemNotFound)
    #expect(try device.status(.delete(password("a"))) == .itemNotFound)
  }

  @Test mutating func whatIsNotModelledIsNamed() {
    #expect(throws: UnsupportedCall(name: "SecTrust")) { try device.run(.unsupported("SecTrust")) }
    #expect(throws: UnsupportedCall.self) { try device.add("a", [.tokenID: .text("smartcard")]) }
  }
}
