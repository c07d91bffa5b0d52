/// What the keys that lead to a value say about it.
struct KeyMeaning {
  /// Whether any of the keys speaks of a secret.
  let isSecret: Bool
  let isPersonal: Bool
  /// The words of the nearest key.
  let words: [String]
  private let allWords: Set<String>

  init(_ labels: [String]) {
    var words = Self.words(of: labels.last ?? "")
    // In `schemaVersionKey`, "key" is the constant's suffix and not a kind of secret.
    let markers = [Self.versionWords, Self.stateWords, Self.timeWords, Self.countWords]
    if words.last == "key", let previous = words.dropLast().last,
      markers.contains(where: { $0.contains(previous) })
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
    allWords = Set(labels.dropLast().flatMap(Self.words) + words)
    isSecret = allWords.contains(where: Self.isSecretWord)
    isPersonal = allWords.contains(where: Self.isPersonalWord)
  }

  /// Whether the nearest key names the secret itself, as `accessToken` does and `tokenType` does not.
  var namesSecret: Bool { Self.isSecretWord(head) }
  var namesPerson: Bool { Self.isPersonalWord(head) }
  var mentionsVersion: Bool { words == ["v"] || words.contains(where: Self.versionWords.contains) }
  /// Beside a secret the last word decides: `tokenVersion` is one, and `migratedPinValue` is not.
  var isVersion: Bool { mentionsVersion && (isState || !(isSecret || isPersonal)) }
  var isState: Bool { Self.stateWords.contains(head) || Self.versionWords.contains(head) }
  var isCount: Bool {
    Self.countWords.contains(head) && allWords.isDisjoint(with: Self.lengthWords)
  }
  var isLength: Bool { Self.lengthWords.contains(head) }
  var isBirthday: Bool { allWords.contains { $0.contains("birth") || $0 == "dob" || $0 == "born" } }
  var isTime: Bool {
    !isBirthday && (Self.timeWords.contains(head) || words.suffix(2) == ["expires", "in"])
  }

  /// The last word that is not a number or a version suffix.
  private var head: String { words.last { $0 != "v" && !$0.allSatisfy(\.isNumber) } ?? "" }

  /// Splits at punctuation, digits and changes of case: `APIKey_v2` gives api, key, v, 2.
  static func words(of name: String) -> [String] {
    let characters = Array(name.prefix(300))
    var words: [String] = []
    var word = ""
    for (index, character) in characters.enumerated() {
      let isPart = character.isLetter || character.isNumber
      let nextIsLower = index + 1 < characters.count && characters[index + 1].isLowercase
      if let last = word.last,
        !isPart || last.isNumber != character.isNumber
          || (character.isUppercase && (last.isLowercase || nextIsLower))
      {
        words.append(word.lowercased())
        word = ""
      }
      if isPart { word.append(character) }
    }
    return word.isEmpty ? words : words + [word.lowercased()]
  }

  /// Whether `word` is one that programmers name things with, and people are not called.
  static func isTechnical(_ word: String) -> Bool {
    isSecretWord(word)
      || [technicalWords, versionWords, stateWords, timeWords, countWords, personalWords].contains {
        $0.contains(word)
      }
  }

  private static func isSecretWord(_ word: String) -> Bool {
    secretWords.contains(word)
      || (word.hasSuffix("s") && secretWords.contains(String(word.dropLast())))
      || (word.utf8.count > 6
        && ["token", "password", "secret", "apikey", "pincode"].contains(where: word.hasSuffix))
  }

  private static func isPersonalWord(_ word: String) -> Bool {
    personalWords.contains(word)
      || (word.hasSuffix("s") && personalWords.contains(String(word.dropLast())))
  }

  private static func list(_ words: String) -> Set<String> {
    Set(words.split(whereSeparator: \.isWhitespace).map(String.init))
  }

  private static let secretWords: Set<String> = list(
    """
    token password passwd pwd pass passcode passphrase secret credential cred auth authorization
    oauth key pin otp totp code seed mnemonic salt nonce jwt bearer cookie session signature hash
    digest cvv cvc license licence
    """)
  private static let personalWords: Set<String> = list(
    """
    name username nickname user userid account acct login handle email mail phone mobile tel
    address street city zip postcode postal country lat latitude lon lng longitude location
    coordinate age gender sex marital blood health weight salary income balance ssn card iban id
    uid uuid udid identifier owner customer member contact profile
    """)
  private static let versionWords: Set<String> = list(
    "version ver schema migration migrations migrated migrate build revision generation")
  private static let stateWords: Set<String> = list(
    "state status stage step phase mode type kind format backend storage environment marker flag")
  private static let timeWords: Set<String> = list(
    "date time timestamp at expiry expiration expires exp iat ttl timeout interval")
  private static let countWords: Set<String> = list("count counter attempts retries launches index")
  private static let lengthWords: Set<String> = list(
    "length len size digit digits char chars character characters byte bytes checksum crc")
  private static let technicalWords: Set<String> = list(
    """
    access refresh keychain value data default defaults main primary current active legacy app api
    device install installation database db encryption private public shared cache config settings
    preferences client server service store first launch biometric push sync backup item entry
    """)
}
