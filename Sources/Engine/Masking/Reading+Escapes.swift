extension Reading {
  private typealias Decoded = (bytes: [UInt8], length: Int)

  /// Undoes the escapes of JSON, Swift, C and Foundation's descriptions, then again for text that
  /// was quoted inside other text.
  var withoutBackslashEscapes: [Reading] {
    let rounds = sequence(first: self) { reading in
      reading.replacing(where: { $0 == UInt8(ascii: "\\") }, reading.backslashEscape)
    }
    return Array(rounds.dropFirst().prefix(3))
  }

  var withoutPercentEscapes: Reading? {
    replacing(where: { $0 == UInt8(ascii: "%") }) { index in
      number(at: index + 1, digits: 2, radix: 16).map { ([UInt8($0)], 3) }
    }
  }

  var withoutXMLEscapes: Reading? {
    replacing(where: { $0 == UInt8(ascii: "&") }) { index in
      guard let name = text(from: index + 1, upTo: ";") else { return nil }
      let named = ["lt": "<", "gt": ">", "quot": "\"", "apos": "'", "amp": "&"][name]
      let numbered =
        name.hasPrefix("#x") ? UInt32(name.dropFirst(2), radix: 16) : UInt32(name.dropFirst())
      let scalar = name.hasPrefix("#") ? numbered.flatMap(Unicode.Scalar.init) : nil
      return (named ?? scalar.map(String.init)).map { (Array($0.utf8), name.utf8.count + 2) }
    }
  }

  /// A form writes a space as a plus.
  var withoutFormEscapes: Reading? {
    let spaced = replacing(where: { $0 == UInt8(ascii: "+") }) { _ in ([0x20], 1) }
    return spaced?.withoutPercentEscapes ?? spaced
  }

  var withoutLineBreaks: Reading? {
    replacing(where: { $0 == 0x0A || $0 == 0x0D || $0 == 0x09 }) { _ in ([], 1) }
  }

  private func backslashEscape(at index: Int) -> Decoded? {
    guard index + 1 < bytes.count else { return nil }
    if let octal = number(at: index + 1, digits: 3, radix: 8).flatMap(UInt8.init(exactly:)) {
      return ([octal], 4)
    }
    let letter = bytes[index + 1]
    let decoded: Decoded? =
      switch Unicode.Scalar(letter) {
      case "u", "U": bracedScalar(at: index) ?? codeUnits(at: index)
      case "x": number(at: index + 2, digits: 2, radix: 16).map { ([UInt8($0)], 4) }
      case "0": ([0], 2)
      case "b": ([8], 2)
      case "t": ([9], 2)
      case "n": ([10], 2)
      case "f": ([12], 2)
      case "r": ([13], 2)
      default: nil
      }
    return decoded ?? ([letter], 2)
  }

  /// Swift's `\u{41F}`.
  private func bracedScalar(at index: Int) -> Decoded? {
    guard let body = text(from: index + 2, upTo: "}"), body.hasPrefix("{"),
      let scalar = UInt32(body.dropFirst(), radix: 16).flatMap(Unicode.Scalar.init)
    else { return nil }
    return (Array(String(scalar).utf8), body.utf8.count + 3)
  }

  /// JSON's `\u041f` and Foundation's `\U041f`, or a surrogate pair of them.
  private func codeUnits(at index: Int) -> Decoded? {
    func unit(at index: Int) -> UInt16? {
      guard let value = number(at: index + 2, digits: 4, radix: 16) else { return nil }
      let isEscape = bytes[index] == UInt8(ascii: "\\") && bytes[index + 1] | 0x20 == 0x75
      return isEscape ? UInt16(value) : nil
    }
    guard let first = unit(at: index) else { return nil }
    var units = [first]
    if UTF16.isLeadSurrogate(first), let second = unit(at: index + 6) { units.append(second) }
    return (Array(String(decoding: units, as: UTF16.self).utf8), units.count * 6)
  }

  private func number(at index: Int, digits: Int, radix: Int) -> Int? {
    guard index + digits <= bytes.count, ASCII.isAlphanumeric(bytes[index]) else { return nil }
    return Int(String(decoding: bytes[index..<index + digits], as: UTF8.self), radix: radix)
  }

  /// The few bytes before the next `end`.
  private func text(from start: Int, upTo end: Unicode.Scalar) -> String? {
    guard let stop = bytes[start...].prefix(10).firstIndex(of: UInt8(ascii: end)) else {
      return nil
    }
    return String(validating: bytes[start..<stop], as: UTF8.self)
  }
}
