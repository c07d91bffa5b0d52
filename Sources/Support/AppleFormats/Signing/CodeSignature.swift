import Foundation

/// Reads the entitlements of a code signature, and nothing else in it.
enum CodeSignature {
  private static let superBlob: Int = 0xFADE_0CC0
  private static let xmlBlob: Int = 0xFADE_7171
  private static let derBlob: Int = 0xFADE_7172

  static func matches(_ data: Data) -> Bool { data.starts(with: [0xFA, 0xDE]) }

  /// Takes a whole signature, or one of its two entitlement blobs.
  static func entitlements(in data: Data) throws(Malformed) -> [String: PlistValue]? {
    let signature = ByteRange(data, of: "the code signature")
    guard try signature.big(at: 0) == superBlob else { return try entitlements(inBlob: signature) }
    var offsets: [Int: Int] = [:]
    for index in 0..<(try signature.big(at: 8)) {
      offsets[try signature.big(at: 12 + index * 8)] = try signature.big(at: 16 + index * 8)
    }
    // Slot 7 is DER, which is what a device reads; older signatures have only the XML in slot 5.
    guard let offset = offsets[7] ?? offsets[5] else { return nil }
    return try entitlements(inBlob: signature.rest(from: offset))
  }

  static func xml(_ data: Data) throws(Malformed) -> [String: PlistValue] {
    guard let entries = try PropertyList(data).root.dictionary else {
      throw Malformed("the entitlements are not a dictionary")
    }
    return entries
  }

  private static func entitlements(inBlob blob: ByteRange) throws(Malformed) -> [String: PlistValue]
  {
    let magic = try blob.big(at: 0)
    guard magic == xmlBlob || magic == derBlob else {
      throw blob.damaged("the entitlements blob has the wrong magic number")
    }
    let body = try blob.part(at: 8, count: blob.big(at: 4) - 8).data
    return magic == xmlBlob ? try xml(body) : try DEREntitlements.read(body)
  }
}
