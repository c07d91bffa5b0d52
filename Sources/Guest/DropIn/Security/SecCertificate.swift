// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation
import Wire

public final class SecCertificate: NSObject, @unchecked Sendable {
  let der: [UInt8]

  init(der: SecretBytes?) { self.der = der?.exposed ?? [] }

  /// The `cert` row that stores it.
  var row: Attributes {
    var row: Attributes = [.itemClass: .text("cert"), .valueData: .data(SecretBytes(der))]
    guard let fields = CertificateFields(der) else { return row }
    row[.certificateType] = .integer(fields.version)
    row[.certificateEncoding] = .integer(3)
    row[.label] = fields.commonName.map(StoredValue.text)
    row[.serialNumber] = .data(SecretBytes(fields.serialNumber))
    row[.issuer] = .data(SecretBytes(fields.issuer))
    row[.subject] = .data(SecretBytes(fields.subject))
    row[.publicKeyHash] = .data(SecretBytes(publicKeyHash(fields.publicKey)))
    return row
  }

  public override var hash: Int { der.hashValue }

  public override func isEqual(_ other: Any?) -> Bool { (other as? Self)?.der == der }
}

public final class SecIdentity: NSObject, @unchecked Sendable {
  let certificate: SecCertificate
  let privateKey: SecKey

  init(certificate: SecCertificate, privateKey: SecKey) {
    self.certificate = certificate
    self.privateKey = privateKey
  }

  public override var hash: Int { certificate.hash }

  public override func isEqual(_ other: Any?) -> Bool {
    (other as? Self)?.certificate == certificate
  }
}

public func SecCertificateCreateWithData(
  _ allocator: CFAllocator?, _ data: CFData
) -> SecCertificate? {
  let der = SecretBytes(data as Data)
  return CertificateFields(der.exposed) == nil ? nil : SecCertificate(der: der)
}

public func SecCertificateCopyData(_ certificate: SecCertificate) -> CFData {
  Data(certificate.der) as CFData
}

public func SecCertificateCopySubjectSummary(_ certificate: SecCertificate) -> CFString? {
  CertificateFields(certificate.der)?.commonName as CFString?
}

@discardableResult
public func SecCertificateCopyCommonName(
  _ certificate: SecCertificate, _ commonName: UnsafeMutablePointer<CFString?>
) -> OSStatus {
  commonName.pointee = SecCertificateCopySubjectSummary(certificate)
  return errSecSuccess
}

public func SecCertificateCopySerialNumberData(
  _ certificate: SecCertificate, _ error: UnsafeMutablePointer<Unmanaged<CFError>?>?
) -> CFData? {
  CertificateFields(certificate.der).map { Data($0.serialNumber) as CFData }
}

/// Gives nil unless the key is the one that the certificate names.
public func SecIdentityCreate(
  _ allocator: CFAllocator?, _ certificate: SecCertificate, _ privateKey: SecKey
) -> SecIdentity? {
  guard certificate.row[.publicKeyHash] == privateKey.attributes[.applicationLabel] else {
    return nil
  }
  return SecIdentity(certificate: certificate, privateKey: privateKey)
}

@discardableResult
public func SecIdentityCopyCertificate(
  _ identity: SecIdentity, _ certificate: UnsafeMutablePointer<SecCertificate?>
) -> OSStatus {
  certificate.pointee = identity.certificate
  return errSecSuccess
}

@discardableResult
public func SecIdentityCopyPrivateKey(
  _ identity: SecIdentity, _ privateKey: UnsafeMutablePointer<SecKey?>
) -> OSStatus {
  privateKey.pointee = identity.privateKey
  return errSecSuccess
}
