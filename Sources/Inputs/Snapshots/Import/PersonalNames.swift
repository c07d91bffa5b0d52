import Foundation

/// Finds the parts of keys, accounts and file names that look personal, and numbers them.
struct PersonalNames {
  private var numbers: [String: Int] = [:]
  /// Values seen to be private, which are therefore private inside a name too.
  private var known: Set<String> = []

  mutating func learn(_ value: String) {
    // The bound keeps the search of every name for every value quick.
    guard known.count < 300, (3...200).contains(value.utf8.count), !Self.isAllTechnical(value)
    else { return }
    known.insert(value)
  }

  mutating func restartNumbering() { numbers = [:] }

  /// The placeholder that some name already has for exactly this text.
  func placeholder(for text: String) -> Placeholder? { numbers[text].map(Placeholder.name) }

  /// An account is a person's unless it reads like a constant in the app's code.
  mutating func redact(account: String) -> Template {
    let redacted = redact(account)
    let rest = String(decoding: redacted.bytes { _ in [0x20] }, as: UTF8.self)
    let words = KeyMeaning.words(of: rest)
    let isConstant =
      words.contains { KeyMeaning.isTechnical($0) } || Self.reverseDNS.matches(account)
    guard !isConstant, !words.isEmpty else { return redacted }
    learn(account)
    return Template(number(account))
  }

  /// Users name documents, and a name with a space in it is taken to be theirs.
  mutating func redact(path: String) -> Template {
    let parts = path.split(separator: "/").map { part -> [Template.Piece] in
      guard part.contains(" "), part != "Application Support" else {
        return redact(String(part)).pieces
      }
      let suffix = Self.fileExtension.ranges(in: String(part)).first.map { String(part)[$0] } ?? ""
      return [
        .placeholder(number(String(part.dropLast(suffix.count)))), .literal(Array(suffix.utf8)),
      ]
    }
    return Template(pieces: Array(parts.joined(separator: [.literal([UInt8(ascii: "/")])])))
  }

  mutating func redact(_ name: String) -> Template {
    guard name.utf8.count <= 300 else { return Template(number(name)) }
    var pieces: [Template.Piece] = []
    var done = name.startIndex
    var pending = personalRanges(in: name).sorted { $0.lowerBound < $1.lowerBound }[...]
    while var range = pending.popFirst() {
      while let next = pending.first, next.lowerBound < range.upperBound {
        range = range.lowerBound..<max(range.upperBound, next.upperBound)
        pending.removeFirst()
      }
      pieces.append(.literal(Array(name.utf8[done..<range.lowerBound])))
      pieces.append(.placeholder(number(String(decoding: name.utf8[range], as: UTF8.self))))
      done = range.upperBound
    }
    return Template(pieces: pieces + [.literal(Array(name.utf8[done...]))])
  }

  private mutating func number(_ text: String) -> Placeholder {
    let number = numbers[text] ?? numbers.count + 1
    numbers[text] = number
    return .name(number)
  }

  private func personalRanges(in name: String) -> [Range<String.Index>] {
    var ranges = Self.identifiers.ranges(in: name)
    ranges += Self.address.ranges(in: name).map { Self.trimmingConstants(name[$0]) }
    ranges += Self.longWord.ranges(in: name).filter { Self.looksRandom(name[$0]) }
    ranges += Self.fullName.ranges(in: name).filter {
      KeyMeaning.words(of: String(name[$0])).count { !KeyMeaning.isTechnical($0) } >= 2
    }
    // The digits in `migrated_20240101` are a date, and part of a marker.
    if !Self.versionSuffix.matches(name) {
      ranges += Self.digits.ranges(in: name).filter { range in
        let digits = name[range].count(where: \.isNumber)
        return digits >= 7 || digits == name[range].count
      }
    }
    let start = Self.reverseDNS.ranges(in: name).first?.upperBound ?? name.startIndex
    for value in known where value.utf8.count <= name.utf8.count {
      var from = start
      while let range = name.range(
        of: value, options: .caseInsensitive, range: from..<name.endIndex), !range.isEmpty
      {
        let isInWord =
          name[..<range.lowerBound].last?.isLetter == true
          || name[range.upperBound...].first?.isLetter == true
        if !isInWord || value.count >= 8 { ranges.append(range) }
        from = range.upperBound
      }
    }
    return ranges
  }

  /// In `token_ann@example.com.expiry`, only the address is personal.
  private static func trimmingConstants(_ match: Substring) -> Range<String.Index> {
    let parts = match.split { "._-".contains($0) }
    let before = parts.prefix { !$0.contains("@") }
    let isConstant = { (part: Substring) in isAllTechnical(String(part)) }
    let lead =
      reverseDNS.matches(String(match))
      ? before.last(where: isConstant) : before.prefix(while: isConstant).last
    let last = parts.dropFirst(before.count + 2).reversed().prefix(while: isConstant).last
    let start = lead.map { match.index(after: $0.endIndex) } ?? match.startIndex
    return start..<(last.map { match.index(before: $0.startIndex) } ?? match.endIndex)
  }

  private static func isAllTechnical(_ text: String) -> Bool {
    let words = KeyMeaning.words(of: text)
    return !words.isEmpty && words.allSatisfy(KeyMeaning.isTechnical)
  }

  private static func looksRandom(_ run: Substring) -> Bool {
    let words = KeyMeaning.words(of: String(run))
    let pronounceable = words.filter { $0.count >= 3 && $0.contains(where: "aeiouy".contains) }
    return words.count { $0.first?.isNumber == true } >= 3
      || (pronounceable.joined().count * 2 < run.count && !run.allSatisfy(\.isNumber))
  }

  private static let address: Pattern = Pattern(
    #"[\p{L}\p{M}\p{N}._%+'-]*@(?!\dx\.)[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*"#)
  /// A UUID, a JWT, long hex, an IP address, a home folder, a URL's login or query, or "Ann's".
  private static let identifiers: Pattern = Pattern(
    #"\p{XDigit}{8}(-\p{XDigit}{4}){3}-\p{XDigit}{12}|eyJ[\w.-]{8,}|\p{XDigit}{16,}|\d{1,3}(\.\d{1,3}){3}|(?<=/Users/)[^/]+|(?<=://)[^/@]+(?=@)|(?<=[?&]\w{1,30}=)[^&]+|\p{L}+(?=['’]s\b)|\p{L}{2,}(?= (iPhone|iPad|Mac))"#
  )
  private static let digits: Pattern = Pattern(#"\+?\(?\d[\d ().-]{5,}\d|\d{5,}"#)
  private static let versionSuffix: Pattern = Pattern(
    #"(?i)^\D*(migrat|version|schema|build)\D*20\d\d-?[01]\d-?[0-3]\d\D*$"#)
  private static let longWord: Pattern = Pattern("[A-Za-z0-9]{12,}")
  private static let fullName: Pattern = Pattern(
    #"(?<!\p{L})\p{Lu}\p{Ll}+( \p{Lu}[\p{L}\p{M}'-]*\.?)+"#)
  private static let fileExtension: Pattern = Pattern(#"\.[a-z0-9]{1,6}$"#)
  /// The start of a name such as `com.example.auth`.
  static let reverseDNS: Pattern = Pattern(
    #"^(group\.)?(com|org|net|app|dev|edu|gov|[a-z]{2})\.[A-Za-z0-9-]+(?=\.)"#)
}
