/// Hides what looks like a key in a project's own text, whose secrets keydrill was never told.
///
/// Names made of words stay, however long. Outside a string literal so do paths, ids and commits.
enum KeyHider {
  private static let shortestInLiteral: Int = 16
  private static let shortestElsewhere: Int = 20
  /// The lengths of a commit and of a SHA-256, in hex.
  private static let digestLengths: Set<Int> = [40, 64]

  static func hidingKeys(in text: String) -> String {
    var shown = text
    if text.contains("PRIVATE KEY") {
      shown.replace(/(PRIVATE KEY-----)(?:\\n|\s)*[A-Za-z0-9+\/](?:[A-Za-z0-9+\/=\s]|\\n)*/) {
        $0.1 + Mask.placeholder
      }
    }
    if text.contains("://") {
      shown.replace(/(:\/\/[^\s\/:@"]*:)[^\s\/@"]+@/) { $0.1 + Mask.placeholder + "@" }
    }
    return shown.split(separator: "\n", omittingEmptySubsequences: false)
      .map(hidingKeys(inLine:)).joined(separator: "\n")
  }

  /// Every second part between quotes is a literal.
  private static func hidingKeys(inLine line: Substring) -> String {
    let parts = line.split(separator: "\"", omittingEmptySubsequences: false)
    return parts.indices.map { index in
      let isLiteral = !index.isMultiple(of: 2)
      if isLiteral, isValue(parts[index], after: parts[index - 1]) { return Mask.placeholder }
      return replacingRuns(in: parts[index], joinedBy: "._-+/") { hiding($0, isLiteral: isLiteral) }
    }.joined(separator: "\"")
  }

  /// As in `password: "hunter2"`. Most literals under such a name are the name of a place.
  private static func isValue(_ literal: Substring, after code: Substring) -> Bool {
    guard let last = code.last(where: { !$0.isWhitespace }), "=:".contains(last),
      let name = Sensitivity.secret(ending: String(code))
    else { return false }
    let isPlaceName = literal.contains(".") || literal.lowercased().contains(name)
    let hasNumber = literal.contains(where: \.isNumber) && !literal.contains(/[vV]\d+$/)
    return hasNumber && !isPlaceName && SecretShape.couldBeSecret(String(literal))
  }

  private static func hiding(_ run: Substring, isLiteral: Bool) -> Substring {
    guard run.utf8.count >= shortestInLiteral else { return run }
    let known = replacingRuns(in: run, joinedBy: "._-") {
      SecretShape(in: Array($0.utf8)) == nil ? $0 : Mask.placeholder[...]
    }
    guard isLiteral || !run.contains("/") else { return known[...] }
    return replacingRuns(in: known[...], joinedBy: "_-+/") { token in
      if isUUID(token) { return isLiteral ? Mask.placeholder[...] : token }
      if isBase64(token) { return Mask.placeholder[...] }
      return replacingRuns(in: token, joinedBy: "") {
        isRandom($0, isLiteral: isLiteral) ? Mask.placeholder[...] : $0
      }[...]
    }[...]
  }

  private static func isRandom(_ piece: Substring, isLiteral: Bool) -> Bool {
    guard piece.count >= (isLiteral ? shortestInLiteral : shortestElsewhere) else { return false }
    if piece.allSatisfy(\.isHexDigit), piece.contains(where: \.isLetter) {
      return isLiteral || !digestLengths.contains(piece.count)
    }
    return SecretShape.looksRandom(String(piece)) && hasShortWords(piece)
  }

  /// Its punctuation can cut it into pieces that are each too short to tell.
  private static func isBase64(_ token: Substring) -> Bool {
    let kinds = Set(token.utf8.map(Words.kind))
    return token.count >= shortestElsewhere && kinds.count == 4 && hasShortWords(token)
      && SecretShape.looksRandom(String(token))
  }

  /// Tells chance from a name that is full of abbreviations, or is not English.
  private static func hasShortWords(_ text: Substring) -> Bool {
    let isOneCase = !text.contains(where: \.isUppercase) || !text.contains(where: \.isLowercase)
    let words = Words.of(String(text))
    return words.joined().count < words.count * (isOneCase ? 6 : 3)
  }

  private static func isUUID(_ token: Substring) -> Bool {
    let groups = token.split(separator: "-")
    return groups.map(\.count) == [8, 4, 4, 4, 12] && groups.joined().allSatisfy(\.isHexDigit)
  }

  /// Changes each run of ASCII letters, digits and `punctuation`.
  private static func replacingRuns(
    in text: Substring, joinedBy punctuation: String, with change: (Substring) -> Substring
  ) -> String {
    let runs = text.utf8.split { !ASCII.isAlphanumeric($0) && !punctuation.utf8.contains($0) }
    var bytes: [UInt8] = []
    var position = text.utf8.startIndex
    for run in runs {
      bytes += text.utf8[position..<run.startIndex]
      bytes += change(String(decoding: run, as: UTF8.self)[...]).utf8
      position = run.endIndex
    }
    return String(decoding: bytes + text.utf8[position...], as: UTF8.self)
  }
}
