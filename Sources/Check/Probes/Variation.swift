/// One choice of all that is not text in a made-up value. Code may keep one choice and lose another.
struct Variation {
  /// Enough for six cases of an enum.
  static let unusual: [Variation] = (1...5).map(Variation.init)
  static let usual: Variation = Variation(number: 0)

  let number: Int

  var leavesOutOptionals: Bool { number == 3 }

  var flags: [String] { number.isMultiple(of: 2) ? ["true", "false"] : ["false", "true"] }

  /// Usually far enough ahead that nothing has expired.
  var date: String {
    "Date(timeIntervalSince1970: \(number == 4 ? "1_000_000_000" : "4_000_000_000"))"
  }

  func number(ofType type: String) -> String {
    let large =
      type.hasSuffix("16") ? "30_000" : type.hasSuffix("32") ? "2_000_000_000" : "5_000_000_000"
    return ["3600", "0", large, "1", "2", type.hasPrefix("U") ? "3" : "-1"][number]
  }

  /// Bytes need not be text.
  func bytes(of text: String) -> String {
    number == 5 ? "[0xFF, 0x00] + \(text).utf8" : "\(text).utf8"
  }

  /// The chosen one first.
  func ordering<Case>(_ cases: [Case]) -> [Case] {
    let start = cases.isEmpty ? 0 : number % cases.count
    return Array(cases[start...] + cases[..<start])
  }
}
