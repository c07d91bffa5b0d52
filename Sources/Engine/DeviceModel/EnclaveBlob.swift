import Basics
import Wire

/// A private key as the Secure Enclave hands it out: usable only on the device that wrapped it.
///
/// The bytes are scrambled so that no two blobs look alike and damage shows. That is not encryption.
struct EnclaveBlob {
  var scalar: SecretBytes
  var control: AccessControl
  private var enclave: UInt64
  private var biometrySet: UInt64

  /// A checksum, four numbers and the scalar.
  private static let length: Int = 8 + 4 * 8 + 32

  init(scalar: SecretBytes, control: AccessControl, hardware: Hardware) {
    self.scalar = scalar
    self.control = control
    enclave = hardware.enclave
    biometrySet = UInt64(hardware.biometrySet)
  }

  init?(_ blob: SecretBytes) {
    // The drop-in appends the public point, which a real blob also gives without a prompt.
    guard [Self.length, Self.length + 65].contains(blob.exposed.count) else { return nil }
    let checksum = UInt64(bigEndianBytes: blob.exposed.prefix(8))
    let plain = Self.scramble(blob.exposed[8..<Self.length], with: checksum)
    guard StableHash.of(plain) == checksum else { return nil }
    let numbers = (0..<4).map { UInt64(bigEndianBytes: plain[$0 * 8..<$0 * 8 + 8]) }
    let protection = String(decoding: numbers[2].bigEndianBytes.drop { $0 == 0 }, as: UTF8.self)
    enclave = numbers[0]
    biometrySet = numbers[1]
    control = AccessControl(
      protection: protection, flags: AccessControl.Flags(rawValue: numbers[3]))
    scalar = SecretBytes(plain.suffix(32))
  }

  var bytes: SecretBytes {
    let protection = UInt64(bigEndianBytes: control.protection.utf8)
    let numbers = [enclave, biometrySet, protection, control.flags.rawValue]
    let plain = numbers.flatMap(\.bigEndianBytes) + scalar.exposed
    let checksum = StableHash.of(plain)
    return SecretBytes(checksum.bigEndianBytes + Self.scramble(plain, with: checksum))
  }

  var accessibility: Accessibility { Accessibility(rawValue: control.protection) ?? .whenUnlocked }

  func isUsable(on hardware: Hardware) -> Bool {
    enclave == hardware.enclave
      && (hardware.hasPasscode || accessibility != .whenPasscodeSetThisDeviceOnly)
      && (biometrySet == hardware.biometrySet || !control.flags.diesWithBiometrySet)
  }

  private static func scramble(_ bytes: some Sequence<UInt8>, with seed: UInt64) -> [UInt8] {
    var stream = SeededRandom(seed: seed)
    return bytes.map { $0 ^ UInt8(truncatingIfNeeded: stream.next()) }
  }
}

extension Hardware {
  fileprivate var enclave: UInt64 { UInt64(identity) << 32 | UInt64(enclaveGeneration) }
}

extension KeychainItem {
  static let enclaveToken: String = "com.apple.setoken"

  package var isEnclaveKey: Bool { attributes[.tokenID]?.text == Self.enclaveToken }
}

extension Store {
  package static func isEnclaveBlob(_ blob: SecretBytes) -> Bool { EnclaveBlob(blob) != nil }

  /// Whether this device made the key and has not invalidated it. The lock and prompts play no part.
  package func canUseEnclaveKey(_ blob: SecretBytes) -> Bool {
    EnclaveBlob(blob)?.isUsable(on: hardware) == true
  }
}

extension Device {
  mutating func wrapEnclaveKey(
    _ scalar: SecretBytes, _ control: AccessControl
  ) throws(Refusal) -> StoredValue {
    guard scalar.exposed.count == 32, control.isValid else { throw .status(.param) }
    let blob = EnclaveBlob(scalar: scalar, control: control, hardware: store.hardware)
    try requireProtectable(blob.accessibility, control.flags)
    return .data(blob.bytes)
  }

  mutating func useEnclaveKey(
    _ bytes: SecretBytes, context: AuthenticationContext?
  ) throws(Refusal) -> StoredValue {
    guard let blob = EnclaveBlob(bytes) else { throw .status(.decode) }
    guard blob.isUsable(on: store.hardware) else {
      outcome.assumption = Assumption.deadEnclaveKey
      throw .status(.authFailed)
    }
    guard blob.accessibility.isAvailable(in: lockState) else {
      throw .status(.interactionNotAllowed)
    }
    try authenticate(blob.control.flags, Interaction(context: context))
    return .data(blob.scalar)
  }
}
