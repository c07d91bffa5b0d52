import Foundation
import Wire

/// A P-256 key that only the modelled device's Secure Enclave can use.
public struct EnclaveKey: Sendable, CustomReflectable {
  /// The device's blob, followed by the public point so that it can be read with no prompt.
  let blob: [UInt8]
  let context: AuthenticationContext?

  public var customMirror: Mirror { Mirror(self, children: []) }

  private static let curve: EllipticCurve = .p256

  static func generate(
    control: AccessControl, compact: Bool, context: AuthenticationContext?
  ) throws -> EnclaveKey {
    let key = curve.generate(compact: compact)
    let blob = try ask(.wrapEnclaveKey(SecretBytes(key.scalar), control))
    return EnclaveKey(blob: blob + key.point, context: context)
  }

  /// The private key, for one operation. The device may prompt, or refuse.
  func scalar() throws -> [UInt8] {
    try Self.ask(.useEnclaveKey(blob: SecretBytes(blob), context: context))
  }

  func point() throws -> [UInt8] {
    if let point = Self.curve.point(decoding: blob.suffix(Self.curve.pointByteCount)) {
      return point
    }
    // A key that a scenario planted has no point at its end.
    let silent = AuthenticationContext(isAuthenticated: true, forbidsInteraction: false)
    guard let point = Self.curve.point(for: try EnclaveKey(blob: blob, context: silent).scalar())
    else { throw Self.error(for: .decode) }
    return point
  }

  private static func ask(_ call: StorageCall) throws -> [UInt8] {
    let reply = Runner.send(call)
    guard reply.status == .success, let bytes = reply.value?.bytes else {
      throw error(for: reply.status)
    }
    return bytes.exposed
  }

  private static func error(for status: Status) -> NSError {
    NSError(domain: NSOSStatusErrorDomain, code: Int(status.code))
  }
}
