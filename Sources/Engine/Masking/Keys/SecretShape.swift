/// A form that marks text as a credential whatever it is called.
package enum SecretShape: String {
  case webToken = "a JSON Web Token"
  case privateKey = "a PEM private key"
  case issuedKey = "a service's API key"

  /// How the keys of well-known services begin.
  private static let issuerPrefixes: [[UInt8]] = [
    "sk_live_", "rk_live_", "sk_test_", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "xoxb-",
    "xoxp-", "AKIA", "AIza", "sk-proj-", "sk-ant-", "SG.", "ya29.",
  ].map { Array($0.utf8) }

  /// How the keys begin that PostHog, Stripe and RevenueCat issue to be shipped in an app.
  private static let publishablePrefixes: [String] = ["phc_", "pk_live_", "pk_test_", "appl_"]

  private static let placeholderWords: Set<String> = Words.set(
    "your placeholder changeme replace insert todo dummy sample fake mock redacted here")

  /// The first shape anywhere in `bytes`, which may be an envelope such as JSON or an archive.
  package init?(in bytes: [UInt8]) {
    guard bytes.count >= 20 else { return nil }
    let runs = bytes.split { !Self.isTokenByte($0) }
    if Self.holdsPrivateKey(runs) {
      self = .privateKey
    } else if runs.contains(where: Self.isWebToken) {
      self = .webToken
    } else if runs.contains(where: Self.isIssuedKey) {
      self = .issuedKey
    } else {
      return nil
    }
  }

  /// The same, less the two shapes that a key for shipping can have: Google's, and Supabase's token.
  package init?(in bytes: [UInt8], isNamedPublic: Bool) {
    self.init(in: bytes)
    if isNamedPublic, bytes.starts(with: "AIza".utf8) || self == .webToken { return nil }
  }

  /// Whether text reads as machine-made rather than as words.
  package static func looksRandom(_ text: String) -> Bool {
    let words = Words.of(text)
    let length = words.reduce(0) { $0 + $1.utf8.count }
    guard length >= 12, Set(text.utf8).count >= 6,
      words.contains(where: { $0.first?.isLetter == true })
    else { return false }
    let inWords = words.filter(isWordLike).reduce(0) { $0 + $1.utf8.count }
    return inWords * 2 < length
  }

  /// Whether text under a secret's name could be the secret, and is no label, address or blank.
  package static func couldBeSecret(_ text: String) -> Bool {
    guard text.utf8.count >= 6, text.utf8.allSatisfy({ $0 > 0x20 && $0 < 0x7F }),
      Set(text.utf8).count > 3, !publishablePrefixes.contains(where: text.hasPrefix)
    else { return false }
    return !["$(", "${", "://", "<", "%@", "{{", "\\", "xxxx", "XXXX"].contains(
      where: text.contains)
      && !Words.of(text).contains(where: placeholderWords.contains)
  }

  private static func isWordLike(_ word: String) -> Bool {
    let length = word.utf8.count
    let vowels = word.count(where: "aeiouy".contains)
    guard (3...20).contains(length), vowels > 0, length > 6 || !word.allSatisfy(\.isHexDigit) else {
      return false
    }
    return (length >= 7 && vowels * 4 >= length)
      || word.split(whereSeparator: "aeiouy".contains).allSatisfy { $0.utf8.count <= 3 }
  }

  package static func isTokenByte(_ byte: UInt8) -> Bool {
    Words.kind(of: byte) != .other || byte == 0x2D || byte == 0x2E || byte == 0x5F
  }

  /// An archive may put a length byte, which can be a letter, straight before the token.
  private static func isWebToken(_ run: ArraySlice<UInt8>) -> Bool {
    guard run.count >= 24, let start = run.firstRange(of: "eyJ".utf8)?.lowerBound else {
      return false
    }
    let parts = run[start...].split(separator: 0x2E, omittingEmptySubsequences: false)
    return parts.count >= 3 && parts[0].count >= 12 && (parts[1].count >= 3 || parts.count == 5)
  }

  private static func isIssuedKey(_ run: ArraySlice<UInt8>) -> Bool {
    guard run.count >= 20, let prefix = issuerPrefixes.first(where: run.starts(with:)) else {
      return false
    }
    let rest = String(decoding: run.dropFirst(prefix.count), as: UTF8.self)
    return couldBeSecret(rest) && (rest.contains(where: \.isNumber) || looksRandom(rest))
  }

  /// A header alone is what a parser looks for; a key has a body after it.
  private static func holdsPrivateKey(_ runs: [ArraySlice<UInt8>]) -> Bool {
    runs.indices.contains { index in
      guard runs[index].elementsEqual("PRIVATE".utf8), index + 2 < runs.count,
        runs[index + 1].starts(with: "KEY".utf8),
        runs[..<index].suffix(2).contains(where: {
          $0.reversed().starts(with: "-----BEGIN".utf8.reversed())
        })
      else { return false }
      let body = runs[(index + 2)...].prefix(64).prefix {
        $0.firstRange(of: "-----END".utf8) == nil
      }
      return body.joined().count >= 8 && body.joined().contains { Words.kind(of: $0) != .lower }
    }
  }
}
