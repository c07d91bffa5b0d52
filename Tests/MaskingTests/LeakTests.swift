import Basics
import Foundation
import Masking
import Testing
import Wire

private let values = [
  "Пароль-Секрет", "Straße-ΟΔΌΣ-οδός-İıǅ-Key", "Crème brûlée \"très\" sûre", "비밀번호-암호-열쇠-금고",
  "q7Lm2ZxR9vTb4KcW8nYd3HsF6gJp1AeU", "it's a \\ \"quoted\"\tpass\nphrase 😀😀",
]

private let forms: [@Sendable (String) -> String] = [
  { $0 }, { $0.uppercased() }, { $0.lowercased() }, { $0.capitalized },
  { $0.uppercased(with: Locale(identifier: "tr")) }, { $0.decomposedStringWithCanonicalMapping },
  { $0.uppercased().decomposedStringWithCompatibilityMapping },
]

private func listed(_ format: String, _ separator: String) -> @Sendable (String) -> String {
  { $0.utf8.map { String(format: format, $0) }.joined(separator: separator) }
}

private let writings: [@Sendable (String) -> String] = [
  { $0 }, { String($0.debugDescription.dropFirst().dropLast()) },
  { $0.unicodeScalars.map { $0.escaped(asASCII: true) }.joined() },
  { $0.utf16.map { String(format: "\\U%04x", $0) }.joined() },
  { $0.unicodeScalars.map { "&#\($0.value);" }.joined() },
  { $0.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? "" },
  { Data($0.utf8).base64EncodedString().replacing("=", with: "") },
  listed("%02x", " "), listed("%02X", ":"), { String(listed("0x%02x", ", ")($0).dropFirst(2)) },
  listed("\\x%02x", ""),
  listed("\\%03o", ""), listed("%d", " "),
]

@Test(arguments: values) func aLeakIsFoundAndHiddenInEveryFormAndWriting(_ value: String) {
  let secrets = ["another-secret-altogether", value].map(SecretBytes.init(utf8:))
  let (finder, mask) = (LeakFinder(secrets: secrets), Mask(secrets: secrets))
  for written in forms.flatMap({ form in writings.map { $0(form(value)) } }) {
    #expect(finder.secrets(leakedBy: SecretBytes(utf8: "key «\(written)» is")) == [1], "\(written)")
    #expect(mask.hide("key «\(written)» is") == "key «<secret>» is", "\(written)")
  }
}

@Test(arguments: 0..<8 as Range<UInt64>) func sixteenBytesLeakAndTwelveDoNot(seed: UInt64) {
  var random = SeededRandom(seed: seed)
  let secret = SecretBytes(random.lettersAndDigits(count: 32))
  let (finder, mask) = (LeakFinder(secrets: [secret]), Mask(secrets: [secret]))
  let rest = secret.exposedText.dropFirst(Int(seed) * 2)
  for write in writings {
    let (long, short) = (write(String(rest.prefix(16))), write(String(rest.prefix(12))))
    #expect(finder.secrets(leakedBy: SecretBytes(utf8: long)) == [0], "\(long)")
    #expect(!SecretPattern(secret).isFound(in: Haystack(SecretBytes(utf8: long))))
    #expect(finder.secrets(leakedBy: SecretBytes(utf8: short)) == [], "\(short)")
    #expect([mask.hide(long), mask.hide(short)] == ["<secret>", "<secret>"], "\(short)")
  }
  #expect(finder.secrets(leakedBy: SecretBytes(rest.prefix(15).utf8)) == [])
}

@Test func aPieceOfABinarySecretOrOfUTF16Leaks() throws {
  let key = (0..<32).map { UInt8(truncatingIfNeeded: $0 * 37 + 200) }
  let finder = LeakFinder(secrets: [SecretBytes(key), SecretBytes(utf8: values[0])])
  #expect(finder.secrets(leakedBy: SecretBytes([0] + key[5..<21] + [0])) == [0])
  #expect(
    finder.secrets(leakedBy: SecretBytes(utf8: "\(key.suffix(16).map(Int8.init(bitPattern:)))"))
      == [0])
  let wide = try #require(values[0].uppercased().data(using: .utf16BigEndian))
  #expect(finder.secrets(leakedBy: SecretBytes(wide)) == [1])
}

@Test func aTrapLosesShortEscapedPiecesAndListsOfLetters() {
  let mask = Mask(secrets: [SecretBytes(utf8: values[0]), SecretBytes(utf8: #"a"b'c\d"e'f\g"h"#)])
  #expect(mask.hideStrictly(#"bad (a\"b\'c\\d) here"#) == "bad (<secret>) here")
  #expect(mask.hideStrictly("bad СЕКРЕТ here") == "bad <secret> here")
  #expect(mask.hideStrictly("bad \(Array(values[0].uppercased()))") == "<secret>")
}

@Test func otherTextIsLeftAlone() {
  let mask = Mask(secrets: values.map(SecretBytes.init(utf8:)))
  let text = #"Ключ "cafe\u{301}" at 0x7f3a, 100% &amp; C:\new\ [1, 2, 3] \u{"#
  #expect(mask.hide(text).text == text)
}
