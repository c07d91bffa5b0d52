import AppleFormats

/// Decides which values stay in an imported snapshot: flags, version markers, counters and times.
/// Whatever it does not recognise is hidden.
enum Harmless {
  static func isHarmless(text: String, _ meaning: KeyMeaning) -> Bool {
    guard text.utf8.count <= 40 else { return false }
    if text.isEmpty || flagWords.contains(text.lowercased().filter { $0 != "_" && $0 != " " }) {
      return true
    }
    // Each pattern is tried only on text that starts as its matches do, since trying is slow.
    let isNumeric = text.drop { $0 == "v" || $0 == "V" }.first?.isNumber == true
    if isNumeric, text.utf8.count >= 9, address.matches(text) { return false }
    if isNumeric, meaning.isVersion, version.matches(text) { return true }
    if isNumeric, meaning.isTime, time.matches(text) { return true }
    if let number = Int16(text), String(number) == text {
      return isHarmless(number: Double(number), meaning)
    }
    if meaning.isVersion, meaning.isState, caseName.matches(text) { return true }
    guard !meaning.isSecret, !meaning.isPersonal else { return false }
    return (isNumeric && dottedVersion.matches(text)) || (meaning.isState && caseName.matches(text))
  }

  static func isHarmless(data: [UInt8], _ meaning: KeyMeaning) -> Bool {
    // A flag or a small integer, stored as its bytes.
    if let first = data.first, [1, 2, 4, 8].contains(data.count),
      data.dropFirst().allSatisfy({ $0 == 0 }),
      first <= 1 || meaning.isVersion
    {
      return true
    }
    return String(validating: data, as: UTF8.self).map { isHarmless(text: $0, meaning) } ?? false
  }

  static func isHarmless(number: Double, _ meaning: KeyMeaning) -> Bool {
    if number == 0 || number == 1 { return true }
    if meaning.isLength || meaning.isBirthday { return false }
    if meaning.isVersion || meaning.isTime || meaning.isCount { return true }
    if abs(number) < 100, meaning.mentionsVersion || (meaning.isState && !meaning.isPersonal) {
      return true
    }
    let isShort = abs(number) < 1000 && abs((number * 100).rounded() - number * 100) < 1e-4
    return isShort && !meaning.isSecret && !meaning.isPersonal
  }

  private static let flagWords: Set<String> = [
    "true", "false", "yes", "no", "on", "off", "0", "1", "done", "complete", "completed",
    "finished", "migrated", "pending", "started", "inprogress", "notstarted", "failed", "success",
    "enabled", "disabled", "none", "null", "nil", "bearer", "loggedin", "loggedout", "signedin",
    "signedout", "keychain", "defaults", "userdefaults", "legacy", "installed", "launched",
  ]
  /// An IP address, told from a version of four parts by its large first number.
  private static let address: Pattern = Pattern(#"^\d{3}(\.\d{1,3}){3}$"#)
  private static let version: Pattern = Pattern(
    #"^[vV]?\d{1,12}([._-]\d{1,8}){0,3}([ .-]?(alpha|beta|rc|dev|a|b)[.-]?\d{0,4})?( ?\(\d{1,12}\)|\+\d{1,12})?$"#
  )
  private static let dottedVersion: Pattern = Pattern(
    #"^([vV]\d{1,3}(\.\d{1,3}){0,2}|\d{1,2}\.\d{1,2}(\.\d{1,3})?)$"#)
  private static let time: Pattern = Pattern(
    #"^(\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)? ?(Z|[+-]\d\d:?\d\d)?)?|\d{9,13}(\.\d+)?)$"#)
  /// Shaped like the name of an enum's case.
  private static let caseName: Pattern = Pattern(
    #"^(v\d{1,2}[_.-])?([A-Za-z][a-z]{1,13}([A-Z_.-][a-z]{1,13}){0,4}|[A-Z]{2,14}(_[A-Z]{2,14}){0,4})([_-]?[vV]?\d{1,2})?$"#
  )
}
