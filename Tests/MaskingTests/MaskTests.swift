import Basics
import Foundation
import Masking
import Testing
import Wire

private let secret = #"pä/ss"w<o>rd-😀-0123456789abcdef"#

/// The secret inside something else, in each way that a place can hold it.
private let envelopes: [Data] = {
  let bytes = Data(secret.utf8)
  let json = (try? JSONEncoder().encode(["token": secret])) ?? Data()
  let ascii = secret.utf16.map { String(format: "\\u%04x", $0) }.joined()
  return [
    Data("Bearer \(secret);".utf8), json,
    (try? JSONEncoder().encode(["inner": String(decoding: json, as: UTF8.self)])) ?? Data(),
    Data("{\"t\":\"\(ascii)\"}".utf8), Data(bytes.map { String(format: "%02x", $0) }.joined().utf8),
    Data(bytes.map { String(format: "%02X", $0) }.joined().utf8),
    Data("?t=\(secret.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? "")".utf8),
    (try? JSONEncoder().encode(Array(bytes))) ?? Data(), Data("\(Array(bytes))".utf8),
    Data(NSData(data: bytes).description.utf8),
    bytes.base64EncodedData(options: [.lineLength64Characters]),
  ] + (0..<3).map { (Data(repeating: 0xFB, count: $0) + bytes + [1, 2]).base64EncodedData() }
    + [String.Encoding.utf16LittleEndian, .utf16BigEndian].compactMap { secret.data(using: $0) }
    + [PropertyListSerialization.PropertyListFormat.xml, .binary].compactMap {
      try? PropertyListSerialization.data(fromPropertyList: ["t": secret], format: $0, options: 0)
    }
}()

private let pattern = SecretPattern(SecretBytes(utf8: secret))
private let mask = Mask(secrets: [SecretBytes(utf8: secret)])

@Test(arguments: envelopes) func aSecretIsFoundAndHiddenInEveryEncoding(_ envelope: Data) {
  #expect(pattern.isFound(in: Haystack(SecretBytes(envelope))))
  let hidden = mask.hide(String(decoding: envelope, as: UTF8.self)).text
  #expect(!pattern.isFound(in: Haystack(SecretBytes(utf8: hidden))))
}

@Test func aSecretEncodedInsideAnEncodedEnvelopeIsFound() throws {
  let inner = try JSONEncoder().encode(["data": Data(secret.utf8)])
  #expect(pattern.isFound(in: Haystack(SecretBytes(inner.base64EncodedData()))))
  let escaped = try JSONEncoder().encode(["token": secret])
  #expect(pattern.isFound(in: Haystack(SecretBytes(escaped.base64EncodedData()))))
}

@Test(arguments: 0..<20 as Range<UInt64>) func anAlteredSecretKeepsItsLengthAndIsNotFound(
  seed: UInt64
) throws {
  var random = SeededRandom(seed: seed)
  let value = SecretBytes(random.lettersAndDigits(count: 8 + Int(seed)))
  let pattern = SecretPattern(value)
  for stored in [value, SecretBytes(Data(value.exposed).base64EncodedData())] {
    let altered = try #require(pattern.altered(in: stored))
    #expect(altered.exposed.count == stored.exposed.count)
    #expect(!pattern.isFound(in: Haystack(altered)))
  }
}

@Test func halfOfASecretIsHiddenButDoesNotHoldIt() {
  let half = String(secret.suffix(16))
  #expect(mask.hide("at \(half)!") == "at <secret>!")
  #expect(!pattern.isFound(in: Haystack(SecretBytes(utf8: half))))
}

@Test func aSecretIsHiddenInAnotherCaseOrSpelledOut() {
  let plain = "Hunter-Two-Has-A-Secret"
  let mask = Mask(secrets: [SecretBytes(utf8: plain)])
  #expect(mask.hide("at \(plain.lowercased())") == "at <secret>")
  #expect(mask.hideStrictly("bad: \(Array(plain))") == "<secret>")
  #expect(mask.hideStrictly("bad value: \(plain)") == "bad value: <secret>")
}

@Test func aBuildsOutputLosesNumbersButKeepsStatuses() {
  #expect(
    mask.hideStrictly("got 32 bytes [12, 200, 7] 9f86d081 status: -25308")
      == "got # bytes # status: -25308")
}

@Test func secretBytesShowNothing() {
  var dumped = ""
  dump(StoredValue.text(secret), to: &dumped)
  for text in [
    dumped, "\(StoredValue.text(secret))", String(reflecting: pattern), String(reflecting: mask),
  ] {
    #expect(!text.contains("0123") && !text.contains("112"))
  }
}
