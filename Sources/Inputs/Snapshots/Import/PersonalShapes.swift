import Masking

/// Finds the parts of a name that look personal by their form alone.
enum PersonalShapes {
  /// What one pass over a name shows. A regular expression costs far more, so this says which to try.
  private struct Survey {
    var digits: Int = 0
    var dots: Int = 0
    var longestWord: Int = 0
    var longestHex: Int = 0
    var hasCapitalAfterSpace: Bool = false
    /// One bit for each ASCII character that is there, and bit 0 for any other.
    private var characters: UInt128 = 0

    var hasNonASCII: Bool { characters & 1 != 0 }

    func has(_ character: Unicode.Scalar) -> Bool { characters >> character.value & 1 != 0 }

    init(_ name: String) {
      var (word, hex) = (0, 0)
      var previous: Unicode.Scalar?
      for scalar in name.unicodeScalars {
        let byte = scalar.isASCII ? UInt8(scalar.value) : 0
        let isDigit =
          scalar.isASCII ? (0x30...0x39).contains(byte) : scalar.properties.numericType != nil
        word = ASCII.isAlphanumeric(byte) ? word + 1 : 0
        hex = isDigit || (0x61...0x66).contains(byte | 0x20) ? hex + 1 : 0
        (longestWord, longestHex) = (max(longestWord, word), max(longestHex, hex))
        characters |= 1 << byte
        if isDigit { digits += 1 }
        if scalar == "." { dots += 1 }
        if previous == " ", scalar.properties.isUppercase { hasCapitalAfterSpace = true }
        previous = scalar
      }
    }
  }

  static func ranges(in name: String) -> [Range<String.Index>] {
    let survey = Survey(name)
    var ranges: [Range<String.Index>] = []
    if survey.longestHex >= 12 { ranges += hexIdentifier.ranges(in: name) }
    if survey.dots >= 3, survey.digits >= 4 { ranges += ipAddress.ranges(in: name) }
    if survey.has("J") { ranges += webToken.ranges(in: name) }
    if survey.has("/") { ranges += pathOwner.ranges(in: name) }
    if survey.has("=") { ranges += queryValue.ranges(in: name) }
    if survey.has("'") || (survey.hasNonASCII && name.unicodeScalars.contains("’")) {
      ranges += possessor.ranges(in: name)
    }
    if survey.has(" "), survey.has("P") || survey.has("M") {
      ranges += deviceOwner.ranges(in: name)
    }
    if survey.has("@") { ranges += address.ranges(in: name).map { trimmingConstants(name[$0]) } }
    if survey.longestWord >= 12 {
      ranges += longWord.ranges(in: name).filter { looksRandom(name[$0]) }
    }
    if survey.hasCapitalAfterSpace {
      ranges += fullName.ranges(in: name).filter {
        KeyMeaning.words(of: String(name[$0])).count { !KeyMeaning.isTechnical($0) } >= 2
      }
    }
    // The digits in `migrated_20240101` are a date, and part of a marker.
    if survey.digits >= 5, survey.digits != 8 || !versionSuffix.matches(name) {
      ranges += digits.ranges(in: name).filter { range in
        let digits = name[range].count(where: \.isNumber)
        return digits >= 7 || digits == name[range].count
      }
    }
    return ranges
  }

  /// In `token_ann@example.com.expiry`, only the address is personal.
  private static func trimmingConstants(_ match: Substring) -> Range<String.Index> {
    let parts = match.split { "._-".contains($0) }
    let before = parts.prefix { !$0.contains("@") }
    let isConstant = { (part: Substring) in KeyMeaning.isAllTechnical(String(part)) }
    let lead =
      PersonalNames.reverseDNS.matches(String(match))
      ? before.last(where: isConstant) : before.prefix(while: isConstant).last
    let last = parts.dropFirst(before.count + 2).reversed().prefix(while: isConstant).last
    let start = lead.map { match.index(after: $0.endIndex) } ?? match.startIndex
    return start..<(last.map { match.index(before: $0.startIndex) } ?? match.endIndex)
  }

  private static func looksRandom(_ run: Substring) -> Bool {
    let words = KeyMeaning.words(of: String(run))
    let pronounceable = words.filter { $0.count >= 3 && $0.contains(where: "aeiouy".contains) }
    return words.count { $0.first?.isNumber == true } >= 3
      || (pronounceable.joined().count * 2 < run.count && !run.allSatisfy(\.isNumber))
  }

  private static let address: Pattern = Pattern(
    #"[\p{L}\p{M}\p{N}._%+'-]*@(?!\dx\.)[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*"#)
  /// A UUID, or long hex.
  private static let hexIdentifier: Pattern = Pattern(
    #"\p{XDigit}{8}(-\p{XDigit}{4}){3}-\p{XDigit}{12}|\p{XDigit}{16,}"#)
  private static let webToken: Pattern = Pattern(#"eyJ[\w.-]{8,}"#)
  private static let ipAddress: Pattern = Pattern(#"\d{1,3}(\.\d{1,3}){3}"#)
  /// A home folder, or a URL's login.
  private static let pathOwner: Pattern = Pattern(#"(?<=/Users/)[^/]+|(?<=://)[^/@]+(?=@)"#)
  private static let queryValue: Pattern = Pattern(#"(?<=[?&]\w{1,30}=)[^&]+"#)
  private static let possessor: Pattern = Pattern(#"\p{L}+(?=['’]s\b)"#)
  private static let deviceOwner: Pattern = Pattern(#"\p{L}{2,}(?= (iPhone|iPad|Mac))"#)
  private static let digits: Pattern = Pattern(#"\+?\(?\d[\d ().-]{5,}\d|\d{5,}"#)
  private static let versionSuffix: Pattern = Pattern(
    #"(?i)^\D*(migrat|version|schema|build)\D*20\d\d-?[01]\d-?[0-3]\d\D*$"#)
  private static let longWord: Pattern = Pattern("[A-Za-z0-9]{12,}")
  private static let fullName: Pattern = Pattern(
    #"(?<!\p{L})\p{Lu}\p{Ll}+( \p{Lu}[\p{L}\p{M}'-]*\.?)+"#)
}
