// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation
import Wire

public struct SecAccessControlCreateFlags: OptionSet, Hashable, Sendable {
  public let rawValue: CFOptionFlags

  public init(rawValue: CFOptionFlags) { self.rawValue = rawValue }

  private init(_ flags: AccessControl.Flags) { rawValue = CFOptionFlags(flags.rawValue) }

  public static let userPresence: Self = Self(AccessControl.Flags.userPresence)
  public static let biometryAny: Self = Self(AccessControl.Flags.biometryAny)
  public static let biometryCurrentSet: Self = Self(AccessControl.Flags.biometryCurrentSet)
  public static let devicePasscode: Self = Self(AccessControl.Flags.devicePasscode)
  public static let companion: Self = Self(AccessControl.Flags.companion)
  public static let or: Self = Self(AccessControl.Flags.or)
  public static let and: Self = Self(AccessControl.Flags.and)
  public static let privateKeyUsage: Self = Self(AccessControl.Flags.privateKeyUsage)
  public static let applicationPassword: Self = Self(AccessControl.Flags.applicationPassword)
  public static let touchIDAny: Self = .biometryAny
  public static let touchIDCurrentSet: Self = .biometryCurrentSet
  public static let watch: Self = .companion
}

public final class SecAccessControl: NSObject, @unchecked Sendable {
  let value: AccessControl

  init(_ value: AccessControl) { self.value = value }

  public override var hash: Int { value.hashValue }

  public override var description: String {
    let flags = AccessControl.Flags.named.filter { value.flags.contains($0.flag) }.map(\.name)
    return "<SecAccessControlRef: \(([value.protection] + flags).joined(separator: ";"))>"
  }

  public override func isEqual(_ other: Any?) -> Bool { (other as? Self)?.value == value }
}

public func SecAccessControlCreateWithFlags(
  _ allocator: CFAllocator?, _ protection: CFTypeRef, _ flags: SecAccessControlCreateFlags,
  _ error: UnsafeMutablePointer<Unmanaged<CFError>?>?
) -> SecAccessControl? {
  let control = AccessControl(
    protection: protection as? String ?? "",
    flags: AccessControl.Flags(rawValue: UInt64(flags.rawValue)))
  guard control.isValid else {
    error?.pointee = Unmanaged.passRetained(NSError(status: .param) as CFError)
    return nil
  }
  return SecAccessControl(control)
}

#if !canImport(Darwin)
  public func SecAccessControlGetTypeID() -> CFTypeID { typeID(of: SecAccessControl.self) }
  public func SecCertificateGetTypeID() -> CFTypeID { typeID(of: SecCertificate.self) }
  public func SecIdentityGetTypeID() -> CFTypeID { typeID(of: SecIdentity.self) }
#endif
