import Masking
import SourceIndex
import SourceLexer

/// Finds credentials written into the source.
struct LiteralScanner {
  let file: IndexedFile
  private let samples: SampleCode

  init(file: IndexedFile) {
    self.file = file
    samples = SampleCode(in: file)
  }

  var findings: [AuditFinding] {
    file.source.tokens.indices.compactMap { index in
      guard file.source.tokens[index].kind == .stringText, file[index].bytes.count >= 6 else {
        return nil
      }
      return finding(forText: index)
    }
  }

  private func finding(forText index: Int) -> AuditFinding? {
    let start = file[index - 1].kind == .stringStart ? index - 1 : nil
    let name = start.flatMap(name(ofString:))
    let bytes = Array(file.source.bytes[file[index].bytes])
    lazy var isPublic = PublicKeys.includes(name ?? "", context: context(ofString: index - 1))
    if SecretShape(in: bytes) != nil {
      guard let shape = SecretShape(in: bytes, isNamedPublic: isPublic) else { return nil }
      return AuditFinding(.secretInSource, in: file, at: index, key: name ?? "literal") {
        "\(name == nil ? "a string literal" : "'\($0)'") holds \(shape.rawValue)"
      }
    }
    guard let name, let text = start.flatMap(file.source.plainString),
      !text.utf8.contains(0x20), Sensitivity(of: name) == .secret, Self.isValue(text, of: name),
      !samples.contains(index), !isPublic
    else { return nil }
    return AuditFinding(.secretInSource, in: file, at: index, key: name) {
      "'\($0)' is given a secret as a string literal"
    }
  }

  /// The names of the call that takes a string, and of the type around it.
  private func context(ofString start: Int) -> [String] {
    let call = file.call(around: start).map { [$0.name] + ($0.base?.words ?? []) } ?? []
    return call + file.types(around: start).prefix(1).map(\.name)
  }

  /// Most strings under a secret's name are the key that it is stored or sent under.
  private static func isValue(_ text: String, of name: String) -> Bool {
    guard SecretShape.couldBeSecret(text), Words.of(text) != Words.of(name),
      !"1234567890".hasPrefix(text)
    else { return false }
    if SecretShape.looksRandom(text) { return !text.hasPrefix("/") && !isHexAddress(text) }
    let words = Words.of(text)
    let isPasswordLike =
      words.contains { $0.utf8.count >= 3 && $0.allSatisfy(\.isNumber) }
      || (text.contains(where: "!#*&".contains) && text.contains(where: \.isNumber))
    guard !isPasswordLike else { return !text.contains(".") && !text.contains("/") }
    let isPassword = Words.of(name).last.map(["password", "passphrase"].contains) == true
    return isPassword && words.last?.first?.isNumber == true && Sensitivity(of: text) == .silent
  }

  /// In a wallet, a token is a contract with a public address.
  private static func isHexAddress(_ text: String) -> Bool {
    text.hasPrefix("0x") && text.utf8.count == 42
  }

  /// What the string at `start` is assigned to, passed as or filed under.
  private func name(ofString start: Int) -> String? {
    var before = start - 1
    if file[before].text == "(", ["Data", "String"].contains(file[before - 1].text) { before -= 2 }
    if file[before - 1].text == "#define" { return file[before].text }
    if file[before].text == "return" { return file.function(around: start)?.name }
    guard file[before].text == "=" || file[before].text == ":" else { return nil }
    var target = before - 1
    if file[target].text == "]", file[target - 1].kind == .stringEnd { target -= 1 }
    if file[target].kind == .stringEnd {
      let key = file.source.partner(of: target)
      return file[key - 1].text == "?" ? nil : file.source.plainString(at: key)
    }
    if file[target].text == "?" || file[target].text == "!" { target -= 1 }
    if file[before].text == "=", file[target - 1].text == ":", file[target].text.hasSuffix("String")
    {
      target -= 2
    }
    let isPattern = file[before].text == ":" && [".", "case", "?"].contains(file[target - 1].text)
    return file[target].isWord && !isPattern ? file[target].text : nil
  }
}
