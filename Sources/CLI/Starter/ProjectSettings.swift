import AppleFormats
import Audit
import Foundation
import OSSupport

/// The app's identity, from its Xcode project, xcconfig files, Info.plist or XcodeGen file.
package struct ProjectSettings: Sendable {
  package var bundleID: String?
  package var team: String?
  /// The likeliest first.
  package var entitlements: [String] = []
  private var values: [String: [String]] = [:]

  package init() {}

  init(files: [String]) {
    for path in files {
      if [".pbxproj", ".xcconfig", "project.yml"].contains(where: path.hasSuffix) {
        read(settings: (try? ProjectFiles.sourceText(at: path)) ?? "")
      } else if path.hasSuffix("Info.plist"),
        let id = (try? PropertyList.read(path))?.root["CFBundleIdentifier"]?.string
      {
        values["CFBundleIdentifier", default: []].append(id)
      }
    }
    let stated = resolved("PRODUCT_BUNDLE_IDENTIFIER")
    bundleID = Self.appIdentifier(among: stated.isEmpty ? resolved("CFBundleIdentifier") : stated)
    team = resolved("DEVELOPMENT_TEAM").first { $0.count == 10 }
    let signed = resolved("CODE_SIGN_ENTITLEMENTS")
    // An extension's entitlements usually have the longer path.
    let rank = { (path: String) in
      (
        signed.contains(where: path.hasSuffix) ? 0 : 1, Self.isSecondary(path) ? 1 : 0, path.count,
        path
      )
    }
    entitlements = files.filter { $0.hasSuffix(".entitlements") }.sorted { rank($0) < rank($1) }
  }

  private mutating func read(settings text: String) {
    let padding = CharacterSet(charactersIn: " \t\";'")
    for line in text.utf8.split(separator: UInt8(ascii: "\n")) where line.count < 300 {
      guard
        let separator = line.firstIndex(where: {
          $0 == UInt8(ascii: "=") || $0 == UInt8(ascii: ":")
        }),
        line[..<separator].allSatisfy({ $0 < UInt8(ascii: "a") && $0 != UInt8(ascii: "/") })
      else { continue }
      let name = String(decoding: line[..<separator], as: UTF8.self).trimmingCharacters(in: padding)
      let value = String(decoding: line[separator...].dropFirst(), as: UTF8.self).components(
        separatedBy: "//")[0]
      values[name, default: []].append(value.trimmingCharacters(in: padding))
    }
  }

  /// The values of a setting whose `$(NAME)` references can all be filled in.
  private func resolved(_ name: String) -> [String] {
    (values[name] ?? []).compactMap { value in
      var text = value
      for _ in 0..<8 {
        guard let reference = text.range(of: #"\$[({]\w+[)}]"#, options: .regularExpression),
          let known = values[String(text[reference].dropFirst(2).dropLast())]?.first
        else { break }
        text.replaceSubrange(reference, with: known)
      }
      return text.contains("$") || text.isEmpty ? nil : text
    }
  }

  /// Extensions' ids begin with their app's, so the app's is the one that most others begin with.
  private static func appIdentifier(among ids: [String]) -> String? {
    let apps = Set(ids).filter { !$0.hasSuffix("Tests") }
    let rank = { (id: String) in
      (isSecondary(id) ? 1 : 0, -apps.count { $0.hasPrefix(id + ".") }, id.count, id)
    }
    return apps.min { rank($0) < rank($1) }
  }

  /// Whether a path or an id is that of an extension, another platform or a debug build.
  private static func isSecondary(_ name: String) -> Bool {
    let parts = name.lowercased().split { !$0.isLetter }
    return ["mac", "dev", "beta"].contains(where: parts.contains)
      || ["extension", "widget", "watch", "clip", "intent", "macos", "debug"].contains(
        where: name.lowercased().contains)
  }
}
