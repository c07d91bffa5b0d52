import Foundation

/// Finds the parts of keys, accounts and file names that look personal, and numbers them.
struct PersonalNames {
  private var numbers: [String: Int] = [:]
  private var known: KnownValues = KnownValues()
  /// What `PersonalShapes` found in each name, since a name is redacted several times.
  private var shapes: [[UInt8]: [Range<Int>]] = [:]

  var canLearn: Bool { !known.isFull }

  mutating func learn(_ value: String) {
    guard canLearn, (3...200).contains(value.utf8.count), !KeyMeaning.isAllTechnical(value)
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
    let bytes = Array(name.utf8)
    var done = 0
    var pending = personalRanges(in: name).sorted { $0.lowerBound < $1.lowerBound }[...]
    while var range = pending.popFirst() {
      while let next = pending.first, next.lowerBound < range.upperBound {
        range = range.lowerBound..<max(range.upperBound, next.upperBound)
        pending.removeFirst()
      }
      pieces.append(.literal(Array(bytes[done..<range.lowerBound])))
      pieces.append(.placeholder(number(String(decoding: bytes[range], as: UTF8.self))))
      done = range.upperBound
    }
    pieces.append(.literal(Array(bytes[done...])))
    return Template(pieces: pieces)
  }

  private mutating func number(_ text: String) -> Placeholder {
    let number = numbers[text] ?? numbers.count + 1
    numbers[text] = number
    return .name(number)
  }

  private mutating func personalRanges(in name: String) -> [Range<Int>] {
    let bytes = Array(name.utf8)
    var ranges = shapes[bytes] ?? PersonalShapes.ranges(in: name).map(name.utf8Offsets)
    shapes[bytes] = ranges
    let candidates = known.candidates(in: name)
    guard !candidates.isEmpty else { return ranges }
    let start = Self.reverseDNS.ranges(in: name).first?.upperBound ?? name.startIndex
    for value in candidates {
      var from = start
      while let range = name.range(
        of: value, options: .caseInsensitive, range: from..<name.endIndex), !range.isEmpty
      {
        let isInWord =
          name[..<range.lowerBound].last?.isLetter == true
          || name[range.upperBound...].first?.isLetter == true
        if !isInWord || value.count >= 8 { ranges.append(name.utf8Offsets(of: range)) }
        from = range.upperBound
      }
    }
    return ranges
  }

  private static let fileExtension: Pattern = Pattern(#"\.[a-z0-9]{1,6}$"#)
  /// The start of a name such as `com.example.auth`.
  static let reverseDNS: Pattern = Pattern(
    #"^(group\.)?(com|org|net|app|dev|edu|gov|[a-z]{2})\.[A-Za-z0-9-]+(?=\.)"#)
}

extension String {
  fileprivate func utf8Offsets(of range: Range<Index>) -> Range<Int> {
    let start = utf8.distance(from: startIndex, to: range.lowerBound)
    return start..<start + utf8[range].count
  }
}
