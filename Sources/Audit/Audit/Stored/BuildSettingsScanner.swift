import Foundation
import Masking

/// Finds secrets among the settings of an xcconfig file.
enum BuildSettingsScanner {
  static func findings(in text: String, path: String) -> [AuditFinding] {
    text.components(separatedBy: "\n").enumerated().compactMap { number, line in
      let setting = line.components(separatedBy: "//")[0]
      // A condition such as `[sdk=iphoneos*]` has an equals sign of its own.
      let afterConditions = setting.range(
        of: #"^\s*\w+(\[[^\]]*\])*\s*="#, options: .regularExpression)
      guard let afterConditions else { return nil }
      let name = String(
        setting.drop(while: \.isWhitespace).prefix { $0.isLetter || $0.isNumber || $0 == "_" })
      let value = setting[afterConditions.upperBound...].trimmingCharacters(
        in: CharacterSet(charactersIn: " \t\";"))
      let isPublic = PublicKeys.includes(name)
      let shape = SecretShape(in: Array(value.utf8), isNamedPublic: isPublic)
      let isNamedSecret = !isPublic && Sensitivity(of: name) == .secret
      guard shape != nil || (isNamedSecret && SecretShape.couldBeSecret(value)) else { return nil }
      return AuditFinding(.secretInConfiguration, file: path, line: number + 1, key: name) {
        "'\($0)' holds \(shape?.rawValue ?? "a secret")"
      }
    }
  }
}
