import DeviceModel
import Drill
import Results
import Scenarios
import Wire

/// The words that one key accepts, in keydrill's spelling and in Apple's.
struct Choices<Value: Sendable>: Sendable {
  let noun: String
  let names: [String]
  /// Apple's constants for the same values.
  let constants: [String]
  private let values: [String: Value]

  init(
    _ noun: String, _ named: [(String, Value)], applePrefix: String? = nil,
    also others: [(String, Value)] = []
  ) {
    let apple: [(String, Value)] = named.compactMap { name, value in
      guard let applePrefix else { return nil }
      return (applePrefix + name.prefix(1).uppercased() + String(name.dropFirst()), value)
    }
    self.noun = noun
    names = named.map(\.0)
    constants = apple.map(\.0)
    values = Dictionary((named + apple + others).map { (Self.fold($0), $1) }) { first, _ in first }
  }

  var shape: Shape { .choice(names + constants) }

  subscript(word: String) -> Value? { values[Self.fold(word)] }

  /// Case, hyphens, underscores and Swift's leading dot make no difference.
  private static func fold(_ word: String) -> String {
    word.drop { $0 == "." }.lowercased().filter { $0 != "-" && $0 != "_" }
  }
}

enum Vocabulary {
  static let flags: Choices<Bool> = Choices(
    "Bool", [("true", true), ("false", false)],
    also: ["yes", "on", "1", "kCFBooleanTrue"].map { ($0, true) }
      + ["no", "off", "0", "kCFBooleanFalse"].map { ($0, false) })
  static let checks: Choices<Check> = Choices("check", Check.allCases.map { ($0.rawValue, $0) })
  static let faults: Choices<FaultKind> = Choices(
    "fault kind", FaultKind.allCases.map { ($0.rawValue, $0) })
  static let events: Choices<DeviceEvent> = Choices(
    "event", DeviceEvent.allCases.map { ($0.rawValue, $0) })
  static let skipsBuilds: Choices<Bool> = Choices(
    "kind of upgrade", [("all", true), ("chain", false)])
  static let starts: Choices<Start> = Choices("start", Start.allCases.map { ($0.rawValue, $0) })
  static let isGone: Choices<Bool> = Choices("expectation", [("kept", false), ("gone", true)])
  static let languages: Choices<SwiftSpec.Language> = Choices(
    "language mode", [("5", .v5), ("6", .v6)], also: [("5.0", .v5), ("6.0", .v6)])

  static let classes: Choices<ItemClass> = Choices(
    "class", ItemClass.allCases.map { ("\($0)", $0) }, applePrefix: "kSecClass",
    also: ItemClass.allCases.map { ($0.rawValue, $0) })
  static let accessibilities: Choices<Accessibility> = Choices(
    "protection class", Accessibility.allCases.map { ($0.name, $0) },
    applePrefix: "kSecAttrAccessible", also: Accessibility.allCases.map { ($0.rawValue, $0) })
  static let accessControls: Choices<AccessControl.Flags> = Choices(
    "access control flag", AccessControl.Flags.named.map { ($0.name, $0.flag) },
    applePrefix: "kSecAccessControl",
    also: [
      ("touchIDAny", .biometryAny), ("touchIDCurrentSet", .biometryCurrentSet),
      ("watch", .companion),
    ])

  static let tokens: Choices<String> = constants(
    "token", "kSecAttrTokenID", ["secureEnclave": "com.apple.setoken"])
  static let keyClasses: Choices<String> = constants(
    "key class", "kSecAttrKeyClass", ["public": "0", "private": "1", "symmetric": "2"])
  static let keyTypes: Choices<String> = constants(
    "key type", "kSecAttrKeyType", ["RSA": "42", "EC": "73", "ECSECPrimeRandom": "73"])
  static let authenticationTypes: Choices<String> = constants(
    "authentication type", "kSecAttrAuthenticationType",
    [
      "NTLM": "ntlm", "MSN": "msna", "DPA": "dpaa", "RPA": "rpaa", "HTTPBasic": "http",
      "HTTPDigest": "httd", "HTMLForm": "form", "default": "dflt",
    ])
  static let protocols: Choices<String> = constants(
    "protocol", "kSecAttrProtocol",
    [
      "FTP": "ftp ", "FTPAccount": "ftpa", "HTTP": "http", "IRC": "irc ", "NNTP": "nntp",
      "POP3": "pop3", "SMTP": "smtp", "SOCKS": "sox ", "IMAP": "imap", "LDAP": "ldap",
      "AppleTalk": "atlk", "AFP": "afp ", "Telnet": "teln", "SSH": "ssh ", "FTPS": "ftps",
      "HTTPS": "htps", "HTTPProxy": "htpx", "HTTPSProxy": "htsx", "FTPProxy": "ftpx", "SMB": "smb ",
      "RTSP": "rtsp", "RTSPProxy": "rtsx", "DAAP": "daap", "EPPC": "eppc", "IPP": "ipp ",
      "NNTPS": "ntps", "LDAPS": "ldps", "TelnetS": "tels", "IMAPS": "imps", "IRCS": "ircs",
      "POP3S": "pops",
    ])

  /// The failures that `catch` can name. Any status may also be given as a number.
  static let statuses: Choices<Status> = {
    let failures = Status.names.filter { $0.key != 0 }.sorted { $0.key > $1.key }
    let short = failures.map { code, name in
      let bare = name.dropFirst("errSec".count)
      return (bare == "IO" ? "io" : bare.prefix(1).lowercased() + bare.dropFirst(), Status(code))
    }
    return Choices(
      "outcome", [("notFound", .itemNotFound), ("duplicate", .duplicateItem)] + short,
      applePrefix: "errSec", also: [("userCancelled", .userCanceled)])
  }()

  private static func constants(
    _ noun: String, _ prefix: String, _ rawValues: KeyValuePairs<String, String>
  ) -> Choices<String> {
    Choices(
      noun, rawValues.map { ($0.key, $0.value) }, applePrefix: prefix,
      also: rawValues.map { ($0.value, $0.value) })
  }
}
