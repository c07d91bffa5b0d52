import Foundation
import Masking
import OSSupport
import Wire
import YAMLTree

extension Reader {
  /// `{ base64: … }` or `{ file: … }`.
  func bytes(_ node: YAMLNode) -> SecretBytes? {
    guard let fields = Fields(node, .bytes, self) else { return nil }
    guard let form = fields.one(of: ["base64", "file"], "give one of the two", self),
      let source = fields[form]
    else {
      if !fields.hasUnknownKey { report("a value needs 'base64' or 'file'", at: node) }
      return nil
    }
    return form == "file" ? contents(ofFile: source) : decodeBase64(source)
  }

  /// A scalar as UserDefaults would hold it: without quotes, a Bool or an integer is one.
  func typed(_ text: String, style: YAMLNode.Style?) -> StoredValue {
    guard style == .plain else { return .text(text) }
    if let flag = Bool(text.lowercased()) { return .bool(flag) }
    if let number = Int64(text), String(number) == text { return .integer(number) }
    return .text(text)
  }

  private func decodeBase64(_ node: YAMLNode) -> SecretBytes? {
    redaction.withhold(node)
    guard let text = privateText(node) else { return nil }
    // Also the URL-safe alphabet, line breaks and missing padding.
    var digits = text.utf8.filter { $0 > 0x20 && $0 != 0x3D }.map(ASCII.standardBase64)
    let isWhole = digits.count % 4 != 1
    digits += repeatElement(0x3D, count: (4 - digits.count % 4) % 4)
    guard isWhole, let data = Data(base64Encoded: Data(digits)) else {
      report("this is not Base64", at: node)
      return nil
    }
    return SecretBytes(data)
  }

  private func contents(ofFile node: YAMLNode) -> SecretBytes? {
    guard let path = existingPath(node) else { return nil }
    do {
      return SecretBytes(try TextFile.bytes(of: path, limit: SecretsReader.sizes.upperBound))
    } catch {
      report(error.message, at: node)
      return nil
    }
  }
}
