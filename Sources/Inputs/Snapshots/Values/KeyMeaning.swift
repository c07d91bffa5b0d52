import Masking

/// What the keys that lead to a value say about it.
struct KeyMeaning {
  /// Whether any of the keys speaks of a secret.
  let isSecret: Bool
  let isPersonal: Bool
  /// The words of the nearest key.
  let words: [String]
  /// The last of them that is not a number or a version suffix.
  private let head: String
  private let allWords: Set<String>

  init(_ labels: [String]) {
    var words = Self.words(of: labels.last ?? "")
    // In `schemaVersionKey`, "key" is the constant's suffix and not a kind of secret.
    if words.last == "key", let previous = words.dropLast().last,
      [Self.versionWords, Self.stateWords, Self.timeWords, Self.countWords].contains(where: {
        $0.contains(previous)
      })
    {
      words.removeLast()
    }
    // Nor does `versionCode` hold a code, or `buildID` anyone's id.
    if ["code", "id", "name", "number", "string"].contains(words.last),
      words.dropLast().last.map(Self.versionWords.contains) == true
    {
      words.removeLast()
    }
    self.words = words
    head = words.last { $0 != "v" && $0.first.map(Kind.init) != .number } ?? ""
    allWords = Set(labels.dropLast().flatMap(Self.words) + words)
    isSecret = allWords.contains(where: Sensitivity.mayNameSecret)
    isPersonal = allWords.contains(where: Self.isPersonalWord)
  }

  /// Whether the nearest key names the secret itself, as `accessToken` does and `tokenType` does not.
  var namesSecret: Bool { Sensitivity.mayNameSecret(word: head) }
  var namesPerson: Bool { Self.isPersonalWord(head) }
  var mentionsVersion: Bool { words == ["v"] || words.contains(where: Self.versionWords.contains) }
  /// Beside a secret the last word decides: `tokenVersion` is one, and `migratedPinValue` is not.
  var isVersion: Bool { mentionsVersion && (isState || !(isSecret || isPersonal)) }
  var isState: Bool { Self.stateWords.contains(head) || Self.versionWords.contains(head) }
  var isCount: Bool {
    Self.countWords.contains(head) && allWords.isDisjoint(with: Self.lengthWords)
  }
  var isLength: Bool { Self.lengthWords.contains(head) }
  var isBirthday: Bool {
    allWords.contains {
      $0 == "dob" || $0 == "born" || ($0.utf8.contains(0x62) && $0.contains("birth"))
    }
  }
  var isTime: Bool {
    !isBirthday && (Self.timeWords.contains(head) || words.suffix(2) == ["expires", "in"])
  }

  /// Splits at punctuation, digits and changes of case: `APIKey_v2` gives api, key, v, 2.
  static func words(of name: String) -> [String] {
    guard name.utf8.contains(where: { $0 >= 0x80 }) else {
      let bytes = Array(name.utf8.prefix(300))
      let lowercased = bytes.map(ASCII.lowercased)
      return wordRanges(bytes.map(Kind.init)).map {
        String(decoding: lowercased[$0], as: UTF8.self)
      }
    }
    let characters = Array(name.prefix(300))
    return wordRanges(characters.map(Kind.init)).map { String(characters[$0]).lowercased() }
  }

  private static func wordRanges(_ kinds: [Kind]) -> [Range<Int>] {
    var ranges: [Range<Int>] = []
    var start = 0
    for (index, kind) in kinds.enumerated() {
      if index > start {
        let last = kinds[index - 1]
        let nextIsLower = index + 1 < kinds.count && kinds[index + 1] == .lower
        let startsCapitalWord = kind == .upper && (last == .lower || nextIsLower)
        let isEdgeOfNumber = (last == .number) != (kind == .number)
        if kind == .other || isEdgeOfNumber || startsCapitalWord {
          ranges.append(start..<index)
          start = index
        }
      }
      if kind == .other { start = index + 1 }
    }
    if start < kinds.count { ranges.append(start..<kinds.count) }
    return ranges
  }

  static func isAllTechnical(_ text: String) -> Bool {
    let words = words(of: text)
    return !words.isEmpty && words.allSatisfy(isTechnical)
  }

  /// Whether `word` is one that programmers name things with, and people are not called.
  static func isTechnical(_ word: String) -> Bool {
    Sensitivity.mayNameSecret(word: word)
      || [technicalWords, versionWords, stateWords, timeWords, countWords, personalWords].contains {
        $0.contains(word)
      }
  }

  private static func isPersonalWord(_ word: String) -> Bool {
    personalWords.contains(word)
      || (word.hasSuffix("s") && personalWords.contains(String(word.dropLast())))
  }

  private static let personalWords: Set<String> = Words.set(
    """
    name username nickname user userid account acct login handle email mail phone mobile tel
    address street city zip postcode postal country lat latitude lon lng longitude location
    coordinate age gender sex marital blood health weight salary income balance ssn card iban id
    uid uuid udid identifier owner customer member contact profile
    """)
  private static let versionWords: Set<String> = Words.set(
    "version ver schema migration migrations migrated migrate build revision generation")
  private static let stateWords: Set<String> = Words.set(
    "state status stage step phase mode type kind format backend storage environment marker flag")
  private static let timeWords: Set<String> = Words.set(
    "date time timestamp at expiry expiration expires exp iat ttl timeout interval")
  private static let countWords: Set<String> = Words.set(
    "count counter attempts retries launches index")
  private static let lengthWords: Set<String> = Words.set(
    "length len size digit digits char chars character characters byte bytes checksum crc")
  private static let technicalWords: Set<String> = Words.set(
    """
    access refresh keychain value data default defaults main primary current active legacy app api
    device install installation database db encryption private public shared cache config settings
    preferences client server service store first launch biometric push sync backup item entry
    """)
}

extension KeyMeaning {
  /// What a character is to the splitting of words. Asking Unicode is slow, so ASCII is known here.
  private enum Kind {
    case upper
    case lower
    case caseless
    case number
    case other

    init(_ byte: UInt8) {
      switch byte {
      case 0x41...0x5A: self = .upper
      case 0x61...0x7A: self = .lower
      case 0x30...0x39: self = .number
      default: self = .other
      }
    }

    init(_ character: Character) {
      if let byte = character.asciiValue {
        self.init(byte)
      } else if character.isLowercase {
        self = .lower
      } else if character.isUppercase {
        self = .upper
      } else if character.isNumber {
        self = .number
      } else {
        self = character.isLetter ? .caseless : .other
      }
    }
  }
}
