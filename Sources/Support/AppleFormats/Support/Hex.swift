/// Bytes as pairs of hex digits.
package enum Hex {
  package static func encode(_ bytes: some Sequence<UInt8>) -> [UInt8] {
    let digits = Array("0123456789abcdef".utf8)
    return bytes.flatMap { [digits[Int($0 >> 4)], digits[Int($0 & 15)]] }
  }

  /// Nil unless `digits` is whole pairs, in either case.
  package static func decode(_ digits: some Sequence<UInt8>) -> [UInt8]? {
    var bytes: [UInt8] = []
    var high: Int?
    for digit in digits {
      guard let value = Character(Unicode.Scalar(digit)).hexDigitValue else { return nil }
      if let high { bytes.append(UInt8(high << 4 | value)) }
      high = high == nil ? value : nil
    }
    return high == nil ? bytes : nil
  }
}
