import Basics
import OSSupport
import YAMLTree

/// Reads the scalars and collections of one file, and collects its mistakes instead of stopping.
final class Reader {
  static let errorLimit: Int = 100

  /// The scenario's folder, against which its paths are resolved.
  let folder: String
  var redaction: Redaction = Redaction()
  private(set) var errors: [InputError] = []

  init(file: String) {
    folder = Paths.parent(of: file)
  }

  var isFull: Bool { errors.count > Self.errorLimit }

  func report(_ error: InputError) {
    // An anchor is read once for each alias.
    if !isFull, !errors.contains(error) { errors.append(error) }
  }

  func report(_ message: String, at node: YAMLNode, help: String? = nil) {
    report(InputError(message, at: node.position, help: help))
  }

  func reportUnknown(_ noun: String, _ node: YAMLNode, typed: String? = nil, known: [String]) {
    guard !isFull else { return }
    let listed = known.prefix(16).joined(separator: ", ") + (known.count > 16 ? ", and more" : "")
    let help =
      Spelling.nearest(to: typed ?? node.text ?? "", in: known).map { "did you mean '\($0)'?" }
      ?? (known.isEmpty ? "there is none here" : "use one of: " + listed)
    report("unknown \(noun) \(redaction.shown(node))", at: node, help: help)
  }

  /// Reports a node of the wrong shape, and gives nil.
  func expected<Value>(_ what: String, at node: YAMLNode) -> Value? {
    if node.isBlank {
      report(
        "expected \(what), and there is nothing here", at: node,
        help: "check the indentation below, and quote text that starts with #, & or !")
    } else {
      let found =
        if node.items != nil { "a list" } else if node.entries != nil { "a mapping" } else {
          "text"
        }
      report("expected \(what), not \(found)", at: node)
    }
    return nil
  }

  /// Text that may be a secret, and so is not revealed.
  func privateText(_ node: YAMLNode, _ what: String = "text") -> String? {
    guard let text = node.text, !node.isBlank else { return expected(what, at: node) }
    if let blank = Self.placeholder(in: text) {
      if redaction.isWithheld(node.span) {
        report("fill in this blank", at: node)
      } else {
        redaction.reveal(node)
        report("fill in this blank: \(blank)", at: node)
      }
      return nil
    }
    if node.style == .plain, text.first == "“" || text.first == "‘" {
      report("curly quotes do not quote in YAML", at: node, help: "use straight quotes")
    }
    let ends = [text.unicodeScalars.first, text.unicodeScalars.last]
    if node.style == .plain,
      ends.contains(where: { ["\u{A0}", "\u{200B}", "\u{FEFF}"].contains($0) })
    {
      report(
        "this text starts or ends with an invisible character", at: node,
        help: "type it again; a no-break space often comes with pasted text")
    }
    return text
  }

  /// What an Xcode placeholder asks for; `keydrill init` leaves them.
  private static func placeholder(in text: String) -> Substring? {
    guard text.utf8.contains(UInt8(ascii: "#")), let open = text.firstRange(of: "<#"),
      let close = text[open.upperBound...].firstRange(of: "#>")
    else { return nil }
    return text[open.upperBound..<close.lowerBound].prefix(200)
  }

  func text(_ node: YAMLNode?) -> String? {
    guard let node else { return nil }
    redaction.reveal(node)
    return privateText(node)
  }

  /// Text that must not be empty.
  func name(_ node: YAMLNode?) -> String? {
    guard let node, let text = text(node) else { return nil }
    if text.allSatisfy(\.isWhitespace) { report("this must not be empty", at: node) }
    return text
  }

  func integer(_ node: YAMLNode?) -> Int64? {
    guard let node, let text = text(node) else { return nil }
    return Int64(text) ?? expected("a whole number", at: node)
  }

  func flag(_ node: YAMLNode?) -> Bool? { choice(node, Vocabulary.flags) }

  func choice<Value>(_ node: YAMLNode?, _ choices: Choices<Value>) -> Value? {
    guard let node, let word = text(node) else { return nil }
    if let value = choices[word] { return value }
    let known = word.hasPrefix("kSec") ? choices.constants : choices.names
    reportUnknown(choices.noun, node, known: known)
    return nil
  }

  /// The items of a list. One item may stand for a list of it.
  func list(_ node: YAMLNode?) -> [YAMLNode] {
    guard let node, !isFull else { return [] }
    if node.isBlank { return expected("a list", at: node) ?? [] }
    return node.items ?? [node]
  }

  func names(_ node: YAMLNode?) -> [String] { list(node).compactMap(name) }

  /// The entries of a mapping whose keys the user chooses.
  func named(_ node: YAMLNode?, _ what: String) -> [YAMLNode.Entry] {
    guard let node, !node.isBlank, !isFull else { return [] }
    guard let entries = node.entries else { return expected(what, at: node) ?? [] }
    for entry in entries where !entry.key.contains(":") { redaction.reveal(entry.keyNode) }
    return entries
  }

  func resolve(_ path: String) -> String { Paths.join(folder, path) }

  /// A path that must exist, as seen from the working directory.
  func existingPath(_ node: YAMLNode?) -> String? {
    guard let node, let path = name(node).map(resolve) else { return nil }
    if Paths.exists(path) { return path }
    reportMissingFile(node)
    return nil
  }

  func reportMissingFile(_ node: YAMLNode) {
    report(
      "no such file: \(redaction.shown(node))", at: node,
      help: "paths are relative to the scenario's folder, \(folder)")
  }
}
