/// The parts of an X.509 certificate that the keychain makes attributes of.
///
/// Names are kept as written, where iOS also folds their case and spacing.
struct CertificateFields {
  let version: Int64
  let serialNumber: ArraySlice<UInt8>
  let issuer: ArraySlice<UInt8>
  let subject: ArraySlice<UInt8>
  let publicKey: ArraySlice<UInt8>

  init?(_ der: [UInt8]) {
    guard let signed = Element.all(in: der[...]).first?.children.first else { return nil }
    var fields = signed.children
    let explicitVersion = fields.first?.tag == 0xA0 ? fields.removeFirst() : nil
    guard fields.count >= 6, fields[0].tag == 0x02, let bits = fields[5].children.last else {
      return nil
    }
    version = Int64(explicitVersion?.contents.last ?? 0) + 1
    serialNumber = fields[0].contents
    issuer = fields[2].contents
    subject = fields[4].contents
    publicKey = bits.contents.dropFirst()
  }

  var commonName: String? {
    let pairs = Element.all(in: subject).flatMap(\.children).map(\.children)
    let pair = pairs.last { $0.count == 2 && $0[0].contents == [0x55, 0x04, 0x03] }
    return pair.map { String(decoding: $0[1].contents, as: UTF8.self) }
  }
}

/// One tag and its contents, in DER.
private struct Element {
  let tag: UInt8
  let contents: ArraySlice<UInt8>

  var children: [Element] { Self.all(in: contents) }

  /// Gives none when the bytes are malformed.
  static func all(in bytes: ArraySlice<UInt8>) -> [Element] {
    var rest = bytes
    var elements: [Element] = []
    while let tag = rest.popFirst() {
      guard let first = rest.popFirst(), first <= 0x84 else { return [] }
      let digits = rest.prefix(first < 0x80 ? 0 : Int(first - 0x80))
      let length = first < 0x80 ? Int(first) : digits.reduce(0) { $0 << 8 | Int($1) }
      rest = rest.dropFirst(digits.count)
      guard length <= rest.count else { return [] }
      elements.append(Element(tag: tag, contents: rest.prefix(length)))
      rest = rest.dropFirst(length)
    }
    return elements
  }
}
