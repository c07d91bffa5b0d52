// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation
import Wire

/// Gives the status's name, where iOS gives a sentence.
public func SecCopyErrorMessageString(
  _ status: OSStatus, _ reserved: UnsafeMutableRawPointer?
) -> CFString? {
  Status(status).message as CFString
}

public typealias SecRandomRef = OpaquePointer

public let kSecRandomDefault: SecRandomRef? = nil

/// The bytes follow the launch's seed, so that a run can be repeated.
@discardableResult
public func SecRandomCopyBytes(
  _ generator: SecRandomRef?, _ count: Int, _ bytes: UnsafeMutableRawPointer
) -> Int32 {
  guard count >= 0 else { return errSecParam }
  Runner.fillRandom(UnsafeMutableRawBufferPointer(start: bytes, count: count))
  return errSecSuccess
}

extension NSError {
  convenience init(status: Status) {
    self.init(
      domain: NSOSStatusErrorDomain, code: Int(status.code),
      userInfo: [NSLocalizedDescriptionKey: status.message])
  }
}

extension Status {
  fileprivate var message: String { name ?? "OSStatus \(code)" }
}
