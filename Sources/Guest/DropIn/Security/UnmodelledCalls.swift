// swift-format-ignore-file: AlwaysUseLowerCamelCase

// Wrappers mention these, so they must compile. A call ends the run with no verdict.

import Foundation

public let kSecImportExportPassphrase: CFString = "passphrase" as CFString
public let kSecImportItemIdentity: CFString = "identity" as CFString
public let kSecImportItemLabel: CFString = "label" as CFString
public let kSecImportItemKeyID: CFString = "keyid" as CFString
public let kSecImportItemTrust: CFString = "trust" as CFString
public let kSecImportItemCertChain: CFString = "chain" as CFString

public func SecPKCS12Import(
  _ data: CFData, _ options: CFDictionary, _ items: UnsafeMutablePointer<CFArray?>
) -> OSStatus {
  Runner.unsupported("SecPKCS12Import")
}

public func SecAddSharedWebCredential(
  _ domain: CFString, _ account: CFString, _ password: CFString?,
  _ completionHandler: @escaping (CFError?) -> Void
) {
  Runner.unsupported("SecAddSharedWebCredential")
}

public func SecRequestSharedWebCredential(
  _ domain: CFString?, _ account: CFString?,
  _ completionHandler: @escaping (CFArray?, CFError?) -> Void
) {
  Runner.unsupported("SecRequestSharedWebCredential")
}

/// Four groups of three random characters, as iOS makes them.
public func SecCreateSharedWebCredentialPassword() -> CFString? {
  let alphabet = Array("ABCDEFGHJKLMNPQRSTUVWXYZabcdefghkmnopqrstuvwxyz3456789")
  let groups = (0..<4).map { _ in
    var bytes: [UInt8] = [0, 0, 0]
    bytes.withUnsafeMutableBytes(Runner.fillRandom)
    return String(bytes.map { alphabet[Int($0) % alphabet.count] })
  }
  return groups.joined(separator: "-") as CFString
}
