/// What a name says about the value that it labels. This is the one vocabulary for secrets.
package enum Sensitivity: Equatable {
  case secret
  case pushToken
  /// It speaks of a secret but labels something else, as `tokenExpiry` and `hasPassword` do.
  case aboutASecret
  case silent

  package var isSensitive: Bool { self == .secret || self == .pushToken }

  /// Secrets in almost any company.
  private static let strongWords: Set<String> = Words.set(
    """
    password passwords passwd pwd passcode passphrase secret secrets credential credentials creds
    jwt mnemonic
    """)

  /// Secrets only as the last word of a phrase: `tokenSymbol` and `authFlow` are not.
  private static let weakWords: Set<String> = Words.set(
    "token tokens auth oauth authorization bearer cookie cookies pin otp totp")

  /// Too common to report, but reason enough to hide a value.
  private static let doubtfulWords: Set<String> = Words.set(
    "pass cred key code seed salt nonce session signature hash digest cvv cvc license licence")

  /// Too common to report, but reason enough to warn when a value of that very name is lost.
  private static let keptWords: Set<String> = Words.set("session sessions sessionid refresh seed")

  /// The words that make the following word a secret.
  private static let qualifiers: [String: Set<String>] = [
    "key": keyKinds, "keys": keyKinds,
    "token": Words.set("access refresh auth oauth id api bearer session login security csrf"),
    "phrase": Words.set("seed recovery pass backup"), "seed": ["wallet", "master"],
    "code": Words.set("recovery pass"), "codes": ["recovery", "backup"], "word": ["pass"],
  ]

  private static let keyKinds: Set<String> = Words.set(
    """
    api private priv secret encryption decryption crypto cryptographic cipher signing master access
    session aes rsa hmac symmetric database db license licence recovery wrapping ssh shared
    apns pgp gpg ecdsa consumer subscription
    """)

  /// What can follow a secret's name and leave it the secret.
  private static let carriers: Set<String> = Words.set(
    """
    key keys value string str data json blob hash backup cache cached v old new legacy header code
    info storage store defaults pref prefs preference setting prod production staging dev debug
    response payload base hex encoded dict dictionary
    """)

  /// What makes a phrase a fact about a secret.
  private static let descriptors: Set<String> = Words.set(
    """
    expiry expiration expires expire expired date time timestamp at ttl lifetime timeout interval
    duration age count counter length size attempts tries retries failures type kind mode method
    style format version level status state hint prompt label title text message placeholder
    description name username email id ids identifier url uri endpoint path host server domain
    provider scope scopes enabled disabled required shown seen set saved valid invalid verified
    migrated migration changed updated refreshed visible hidden visibility protected protection
    policy strength rules reset change screen view field cell button page flow error manager
    generator autofill sort order filter index list symbol balance price decimals address limit
    usage used flag done completed complete dismissed requested granted asked notification
    service account group prefix suffix tag alias algorithm fingerprint lock delay option keyboard
    source origin location file filename folder directory choice selection
    toggle switch alert dialog banner warning reminder tip setup support sync check checked
    result category icon color colour font width height position tab template pattern regex
    quality entropy complexity history helper issuer audience realm owner
    """)

  private static let flagWords: Set<String> = Words.set(
    """
    is has have had did does was should can show shows hide use uses enable allow allows need needs
    require requires ask skip num number max min with
    """)

  private static let harmlessQualifiers: Set<String> = Words.set(
    """
    page pagination continuation cursor change history design ubiquity cancellation map location
    prompt completion input output total erc sort cloudkit alert
    """)

  /// What makes a final `auth` a way of signing in, as in `preferredAuth`.
  private static let choiceWords: Set<String> = Words.set("used preferred selected chosen")

  private static let pushWords: Set<String> = Words.set(
    "push pushkit device apns apn fcm gcm voip notification notifications")

  private static let prepositions: Set<String> = ["for", "of", "by", "per", "from"]

  /// Words that are often written as one, such as `accesstoken`.
  private static let compoundEndings: [String] = [
    "token", "password", "secret", "key", "api", "state",
  ]

  package init(of name: String) {
    let segments = Words.segments(of: name).map { $0.flatMap(Self.splitCompound) }
    let words = Array(segments.joined())
    guard
      let index = words.indices.last(where: {
        Self.isStrong(words, at: $0) || Self.weakWords.contains(words[$0])
      })
    else {
      self = .silent
      return
    }
    var phrase = 0..<0
    for segment in segments where phrase.upperBound <= index {
      phrase = phrase.upperBound..<phrase.upperBound + segment.count
    }
    if Self.labelsSomethingElse(words, secretAt: index, phrase: phrase) {
      self = .aboutASecret
    } else {
      let isPush =
        words[index].hasPrefix("token") && !Self.isStrong(words, at: index)
        && words[max(0, index - 3)...].contains(where: Self.pushWords.contains)
      self = isPush ? .pushToken : .secret
    }
  }

  /// For the name of a constant that holds a key, in which a final `Key` says nothing.
  package init(ofKeyConstant name: String) {
    let words = Words.of(name)
    let isAPIKey = words.suffix(2) == ["api", "key"]
    self.init(of: words.last == "key" && !isAPIKey ? String(name.dropLast(3)) : name)
  }

  /// For a variable that is stored under a key which says nothing, unless it is that of a push service.
  package init(ofValue name: String, under key: String) {
    self.init(of: name)
    let isPush = ["apns", "fcm", "push"].contains(where: Words.of(key.lowercased()).contains)
    if self == .secret, isPush, Words.of(name).last == "token" { self = .pushToken }
  }

  /// For a defaults key. `authState` may be a mere fact, but not when it holds bytes or an archive.
  package init(ofKey name: String, holdsOpaqueValue: () -> Bool) {
    let words = Words.of(name).flatMap(Self.splitCompound)
    let isPart = words.last.map(["state", "prefix", "suffix"].contains) == true
    self.init(of: isPart && holdsOpaqueValue() ? words.dropLast().joined(separator: "_") : name)
  }

  /// Whether one word could have to do with a secret, for a caller that must err towards hiding.
  package static func mayNameSecret(word: String) -> Bool {
    let singular = word.hasSuffix("s") ? String(word.dropLast()) : word
    let isListed = [strongWords, weakWords, doubtfulWords].contains {
      $0.contains(word) || $0.contains(singular)
    }
    return isListed
      || ["token", "password", "secret", "apikey", "pincode"].contains(where: word.hasSuffix)
  }

  /// Whether to lose a value of this name could be to lose a secret.
  package static func isWorthKeeping(_ name: String) -> Bool {
    let subject = Words.of(name).last { !isCarrier($0) && $0 != "id" }
    return Sensitivity(of: name).isSensitive || subject.map(keptWords.contains) == true
  }

  /// The secret that `text` ends in: `token` for `let accessToken`, and `apikey` for `API_KEY`.
  static func secret(ending text: String) -> String? {
    let words = Words.of(text).flatMap(splitCompound)
    guard let last = words.last else { return nil }
    if strongWords.contains(last) || weakWords.contains(last) { return last }
    return isStrong(words, at: words.count - 1) ? words.suffix(2).joined() : nil
  }

  private static func isStrong(_ words: [String], at index: Int) -> Bool {
    strongWords.contains(words[index])
      || (index > 0 && qualifiers[words[index]]?.contains(words[index - 1]) == true)
  }

  private static func labelsSomethingElse(
    _ words: [String], secretAt index: Int, phrase: Range<Int>
  ) -> Bool {
    if words[..<index].suffix(4).contains(where: flagWords.contains) { return true }
    let isStrong = isStrong(words, at: index)
    if !isStrong, words[..<index].suffix(2).contains(where: harmlessQualifiers.contains) {
      return true
    }
    if words[index...] == ["auth"], words[..<index].suffix(2).contains(where: choiceWords.contains)
    {
      return true
    }
    let following = words[(index + 1)...].prefix { !prepositions.contains($0) }
    // In `password.account.mail` the later parts say whose it is; in `password_hint`, what.
    let last = following.endIndex - (following.last == "key" ? 2 : 1)
    let isDescribed = following.indices.contains { position in
      describes(words[position]) && (phrase.contains(position) || position >= last)
    }
    if isDescribed || following.contains(where: flagWords.contains) { return true }
    guard !isStrong else { return false }
    // `auth.` is as often a namespace as a secret.
    let judged =
      words[index].hasPrefix("token") ? following.prefix(phrase.upperBound - index - 1) : following
    return !judged.allSatisfy(isCarrier)
  }

  private static func isCarrier(_ word: String) -> Bool {
    carriers.contains(word) || word.first?.isNumber == true
  }

  /// A plural after a secret's name is what the phrase is about, as in `passcodeKeyboards`.
  private static func describes(_ word: String) -> Bool {
    let isPlural = word.utf8.count > 4 && word.hasSuffix("s") && !word.hasSuffix("ss")
    return descriptors.contains(word)
      || (isPlural && !carriers.contains(word) && !carriers.contains(String(word.dropLast())))
  }

  private static func splitCompound(_ word: String) -> [String] {
    for ending in compoundEndings
    where word.utf8.count > ending.utf8.count && word.hasSuffix(ending) {
      return [String(word.dropLast(ending.count)), ending]
    }
    return [word]
  }
}

extension String {
  /// Whether a key or a field of this name would hold a secret.
  package var namesASecret: Bool { Sensitivity(of: self) == .secret }
}
