import DeviceModel
import Testing
import Wire

struct EnclaveTests {
  var device = Device()
  let scalar = SecretBytes(1...32)

  mutating func wrap(_ control: AccessControl) throws -> SecretBytes {
    try #require(try device.value(.wrapEnclaveKey(scalar, control))?.bytes)
  }

  @Test(arguments: [
    (control(.privateKeyUsage), [DeviceEvent.reinstall, .biometryReenrolled, .passcodeRemoved]),
    (control(.privateKeyUsage, "akpu"), [.reinstall, .biometryReenrolled]),
    (control([.privateKeyUsage, .biometryCurrentSet]), [.reinstall]),
  ])
  mutating func aKeySurvivesOnlySomeEvents(control: AccessControl, survives: [DeviceEvent]) throws {
    let blob = try wrap(control)
    let survives = survives + [.purge]
    for event in DeviceEvent.allCases {
      var after = device
      after.store.apply(event)
      #expect(after.store.canUseEnclaveKey(blob) == survives.contains(event), "\(event)")
      let used = try after.value(.useEnclaveKey(blob: blob, context: nil))
      #expect(used == (survives.contains(event) ? .data(scalar) : nil), "\(event)")
    }
  }

  @Test mutating func aLockedKeyIsFoundButCannotBeUsed() throws {
    let blob = try wrap(control(.privateKeyUsage))
    let row: Attributes = [.itemClass: .text("keys"), .tokenID: .text("com.apple.setoken")]
    try device.run(.add(row.merging([.valueData: .data(blob)]) { $1 }))
    device.lock()
    #expect(try device.status(.copy(row)) == .success)
    #expect(try device.status(.useEnclaveKey(blob: blob, context: nil)) == .interactionNotAllowed)
    device.store.apply(.restoreToSameDevice)
    #expect(device.store.items.isEmpty)
  }

  @Test mutating func aKeyCannotBeImportedOrDamaged() throws {
    let row: Attributes = [
      .itemClass: .text("keys"), .tokenID: .text("com.apple.setoken"), .valueData: .data(scalar),
    ]
    #expect(try device.status(.add(row)) == .param)
    let blob = try wrap(control([])).exposed
    for index in blob.indices {
      var damaged = blob
      damaged[index] ^= 1
      #expect(!Store.isEnclaveBlob(SecretBytes(damaged)))
    }
  }
}
