extension Reading {
  /// No shorter stretch is worth decoding: nothing looks for a piece of fewer bytes.
  private static let shortestRun: Int = 6

  /// This reading, and what it becomes through escapes and encodings nested up to `depth` deep.
  func withDecodings(depth: Int = 3) -> [Reading] {
    let text = withoutBinary
    var unescaped = [text.withoutPercentEscapes, text.withoutFormEscapes, text.withoutXMLEscapes]
      .compactMap { $0 }
    unescaped += unescaped.compactMap(\.withoutPercentEscapes)
    unescaped += ([text] + unescaped).flatMap(\.withoutBackslashEscapes)
    unescaped += ([text] + unescaped).compactMap(\.withoutLineBreaks)
    guard depth > 0 else { return [self] + unescaped }
    var seen: Set<[UInt8]> = [[]]
    let decoded = ([text] + unescaped)
      .flatMap { $0.fromHex + $0.fromBase64 + [$0.fromDecimalList] }
      .filter { seen.insert($0.bytes).inserted }
    return [self] + unescaped + decoded.flatMap { $0.withDecodings(depth: depth - 1) }
  }

  /// Escapes and encodings are text. Chance ones in binary data would only multiply the work.
  private var withoutBinary: Reading {
    let stretches = runs(ofAtLeast: Self.shortestRun) { index in
      let byte = bytes[index]
      if byte >= 0x80 { return wideScalar(at: index).map(UTF8.width) ?? 0 }
      return byte >= 0x20 || byte == 0x09 || byte == 0x0A || byte == 0x0D ? 1 : 0
    }
    var result = emptied
    // Each keeps the byte that ended it, so that two do not run together.
    for run in stretches {
      result.copy(run.lowerBound..<min(run.upperBound + 1, bytes.count), of: self)
    }
    return result
  }

  /// Hex digits, however they are grouped: `4a 6f`, `4A:6F`, `0x4a, 0x6f` or `<4a6f6521 3f>`.
  private var fromHex: [Reading] {
    func isPrefix(at index: Int) -> Bool {
      bytes[index] == 0x30 && index + 1 < bytes.count && bytes[index + 1] | 0x20 == 0x78
    }
    let stretches = runs(ofAtLeast: Self.shortestRun * 2) { index in
      if isPrefix(at: index) { return 2 }
      return ASCII.hexValue(bytes[index]) != nil || !ASCII.isAlphanumeric(bytes[index]) ? 1 : 0
    }
    let digits = stretches.map { run in
      run.filter { ASCII.hexValue(bytes[$0]) != nil && !isPrefix(at: $0) }
    }
    return (0..<2).map { unpack(digits, skipping: $0, bitsEach: 4, ASCII.hexValue) }
  }

  private var fromBase64: [Reading] {
    let digits = runs(ofAtLeast: Self.shortestRun * 4 / 3) { ASCII.isBase64(bytes[$0]) ? 1 : 0 }
      .map(Array.init)
    return (0..<4).map { unpack(digits, skipping: $0, bitsEach: 6, ASCII.base64Value) }
  }

  /// Joins the bits of each run of digits. A piece can start anywhere, hence `skipping`.
  private func unpack(
    _ runs: [[Int]], skipping: Int, bitsEach: Int, _ value: (UInt8) -> UInt8?
  ) -> Reading {
    var result = emptied
    for run in runs where (run.count - skipping) * bitsEach >= Self.shortestRun * 8 {
      var bits: UInt16 = 0
      var bitCount = 0
      for position in skipping..<run.count {
        bits = bits << bitsEach | UInt16(value(bytes[run[position]]) ?? 0)
        bitCount += bitsEach
        guard bitCount >= 8 else { continue }
        bitCount -= 8
        let byte = UInt8(truncatingIfNeeded: bits >> bitCount)
        result.append(byte, for: run[position - 1]..<run[position] + 1, of: self)
      }
    }
    return result
  }

  /// Bytes as numbers, signed or not: `[74, 111, -61]` or `74 111 195`.
  private var fromDecimalList: Reading {
    var result = emptied
    for run in runs(ofAtLeast: 1, { (0x30...0x39).contains(bytes[$0]) ? 1 : 0 })
    where run.count <= 3 {
      let value = run.reduce(0) { $0 * 10 + Int(bytes[$1] - 0x30) }
      let isNegative =
        run.lowerBound >= 2 && bytes[run.lowerBound - 1] == UInt8(ascii: "-")
        && !ASCII.isAlphanumeric(bytes[run.lowerBound - 2])
      result.append(UInt8(truncatingIfNeeded: isNegative ? -value : value), for: run, of: self)
    }
    return result.bytes.count >= Self.shortestRun ? result : emptied
  }
}
