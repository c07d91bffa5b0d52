import AppleFormats
import Foundation
import Masking

/// Finds secrets in a property list, by their keys and by the shapes of their values.
struct PlistScanner {
  let path: String
  /// True for what an app stored in UserDefaults, false for a file that ships inside it.
  let holdsPreferences: Bool

  /// Data within data is opened only so far.
  private static let deepestEnvelope: Int = 3

  func harvest(_ root: PlistValue, lines: [[String]: Int], domain: SensitiveKey.Domain = .unknown)
    -> Harvest
  {
    var harvest = Harvest()
    for (keys, what) in secrets(in: root, at: [], envelopes: 0) {
      let line = keys.indices.reversed().lazy.compactMap { lines[Array(keys[...$0])] }.first
      let inPreferences: AuditRule = what == nil ? .pushTokenInDefaults : .storedSecret
      let rule = holdsPreferences ? inPreferences : .secretInConfiguration
      let finding = AuditFinding(rule, file: path, line: line, key: keys.joined(separator: ".")) {
        "'\($0)' holds \(what ?? "a push token")"
      }
      harvest.findings.append(finding)
      guard rule == .storedSecret, let key = keys.first else { continue }
      let name = SecretShape.hidingCredentials(in: key)
      harvest.keys.append(
        SensitiveKey(
          parts: name == key ? [key] : [nil], name: name, domain: domain, file: path,
          line: finding.line))
    }
    return harvest
  }

  /// The path to each secret, and what it is; nil stands for a push token.
  private func secrets(in value: PlistValue, at keys: [String], envelopes: Int) -> [(
    [String], String?
  )] {
    let name = keys.last ?? ""
    let isPublic = !holdsPreferences && PublicKeys.includes(name, context: keys)
    let sensitivity = Sensitivity(of: name)
    let byName: [([String], String?)] =
      sensitivity.isSensitive && !isPublic
      ? [(keys, sensitivity == .secret ? "a secret" : nil)] : []
    switch value {
    case .dictionary(let entries):
      let inner = entries.sorted { $0.key < $1.key }.flatMap {
        secrets(in: $0.value, at: keys + [$0.key], envelopes: envelopes)
      }
      return inner.isEmpty && holdsPreferences && entries.values.contains(where: isFilled)
        ? byName : inner
    case .array(let elements):
      if holdsPreferences, !byName.isEmpty, elements.contains(where: isFilled) { return byName }
      return elements.enumerated().flatMap {
        secrets(in: $1, at: keys + [String($0)], envelopes: envelopes)
      }
    case .string, .data:
      let bytes = Self.bytes(of: value)
      if envelopes < Self.deepestEnvelope, byName.isEmpty, let opened = Self.open(bytes) {
        let inner = secrets(in: opened, at: keys, envelopes: envelopes + 1)
        if !inner.isEmpty { return inner }
      }
      if let shape = SecretShape(in: bytes, isNamedPublic: isPublic) {
        return [(keys, shape.rawValue)]
      }
      return isFilled(value) ? byName : []
    case .shortenedData: return byName
    case .integer: return ValueKind.canHoldSecret(type: "Int", named: name) ? byName : []
    default: return []
    }
  }

  private func isFilled(_ value: PlistValue) -> Bool {
    guard let text = value.string else { return !Self.bytes(of: value).isEmpty }
    // `defaults read` prints a Bool as 0 or 1.
    return holdsPreferences
      ? !["", "0", "1", "true", "false", "YES", "NO"].contains(text)
      : SecretShape.couldBeSecret(text)
  }

  private static func bytes(of value: PlistValue) -> [UInt8] {
    if case .data(let bytes) = value { bytes } else { Array((value.string ?? "").utf8) }
  }

  /// The contents of encoded JSON or of a nested property list, such as a keyed archive.
  private static func open(_ bytes: [UInt8]) -> PlistValue? {
    if bytes.starts(with: "bplist".utf8) || bytes.starts(with: "<?xml".utf8) {
      return (try? PropertyList(Data(bytes)))?.root
    }
    guard bytes.first == UInt8(ascii: "{") || bytes.first == UInt8(ascii: "[") else { return nil }
    return try? PlistValue(json: Data(bytes))
  }
}
