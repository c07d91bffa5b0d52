import Audit
import Foundation
import OSSupport

/// The text of a scenario with what is known filled in, and a `<#blank#>` for the rest.
package struct StarterScenario {
  private let survey: ProjectSurvey
  private let keys: [SensitiveKey]
  /// Where the scenario will be, which its paths start from.
  private let folder: String

  private static let mostComments: Int = 20

  package init(survey: ProjectSurvey, keys: [SensitiveKey], folder: String) {
    self.survey = survey
    self.keys = keys
    self.folder = Paths.absolute(folder)
  }

  /// A name for a key that is safe in a file name and as a secret's name.
  package static func name(for key: SensitiveKey) -> String {
    let words = key.parts.compactMap(\.self).joined(separator: " ").split {
      !$0.isASCII || !($0.isLetter || $0.isNumber)
    }
    let name = words.joined(separator: "_").prefix(60)
    return name.first?.isLetter == true ? String(name) : "secret" + name
  }

  package var text: String {
    (header + secrets + ["", "builds:"] + oldBuild + newBuild).joined(separator: "\n") + "\n"
  }

  private var header: [String] {
    let subject = keys.count == 1 ? "\(Self.name(for: keys[0])) survives" : "stored secrets survive"
    return [
      "# Fill in each blank, then run 'keydrill run' on this file. Paths start from this folder.",
      "name: \(subject) the update",
      survey.settings.bundleID.map { "app: \(Self.quoted($0))" } ?? "# app: com.example.app",
      survey.settings.team.map { "team: \(Self.quoted($0))" } ?? "# team: TEAMID0000",
    ]
  }

  private var secrets: [String] {
    var lines = [
      "", "# Where the last release keeps each secret, and where this one should. A place is",
      "# { defaults: KEY } or { service: NAME, account: NAME }. Without 'to', it must stay put.",
    ]
    if survey.services.count > 1 {
      lines.append(
        Self.comment(
          "Services in the code: "
            + survey.services.prefix(Self.mostComments).joined(separator: ", ")))
    }
    lines.append("secrets:")
    let service =
      survey.services.count == 1 ? Self.quoted(survey.services[0]) : Self.blank("keychain service")
    let destination = "    to: { service: \(service), account: \(Self.blank("keychain account")) }"
    guard !keys.isEmpty else {
      return lines + [
        "  token:", "    from: { defaults: \(Self.blank("UserDefaults key")) }", destination,
      ]
    }
    var taken: [String: Int] = [:]
    for key in keys {
      let base = Self.name(for: key)
      taken[base, default: 0] += 1
      let name = base + (taken[base].flatMap { $0 > 1 ? "_\($0)" : nil } ?? "")
      let defaults = key.exact.map(Self.quoted) ?? Self.blank("a key like \(key.name)")
      let suite = key.domain.suiteName.map { ", suite: \(Self.quoted($0))" } ?? ""
      lines += [
        "  \(name): \(Self.comment("\(relative(key.file)):\(key.line)"))",
        "    from: { defaults: \(defaults)\(suite) }", destination,
      ]
    }
    return lines
  }

  private var oldBuild: [String] {
    let secret = keys.first.map(Self.name) ?? "token"
    return [
      "  # The last release. With no body, it stores each secret at its 'from'.",
      "  - id: \(Self.quoted(survey.releaseTag ?? "last release"))",
    ]
      + entitlements(
        note: "    # If that release had other entitlements, name a copy of them here.") + [
        "    # To have that release's own code store them instead:", "    # swift:",
        "    #   git: \(Self.quoted(survey.releaseTag ?? "TAG"))",
        "    #   sources: [\((keys.first?.file ?? survey.storageFiles.first).map(path) ?? "FILE")]",
        "    #   launch: Store().save(secret(\"\(secret)\"))",
      ]
  }

  private var newBuild: [String] {
    let others = survey.settings.entitlements.dropFirst().prefix(Self.mostComments).map {
      "    # entitlements: \(path($0))"
    }
    var lines =
      ["", "  # The work tree, which is what is judged.", "  - id: next"] + entitlements(note: nil)
      + others
    lines += [
      "    swift:", "      # Compiled as they are. A compile error names any file that is missing.",
      "      sources:",
    ]
    lines += survey.storageFiles.map { "        - \(path($0))" }
    if survey.storageFiles.isEmpty {
      lines.append("        - \(Self.blank("Swift files of the migration"))")
    }
    lines += commented(
      survey.otherDefaultsFiles.map { "- " + path($0) },
      under: "These touch storage too, but may need much of the app:", indent: 8)
    lines += commented(
      survey.objectiveCFiles.map(path),
      under: "Objective-C is not compiled. If the migration calls these, write Swift stand-ins:",
      indent: 8)
    lines += commented(
      survey.entryPoints, under: "What the app calls at launch may be one of:", indent: 6)
    return lines + [
      "      launch: |", "        <#Swift that runs the migration#>",
      "    # How the app gets each secret, to check that it still can:",
      "    # read: { \(keys.first.map(Self.name) ?? "token"): try Store().token() }",
    ]
  }

  private func entitlements(note: String?) -> [String] {
    guard let file = survey.settings.entitlements.first else { return [] }
    return [note, "    entitlements: \(path(file))"].compactMap(\.self)
  }

  private func commented(_ items: [String], under title: String, indent: Int) -> [String] {
    guard !items.isEmpty else { return [] }
    let more =
      items.count > Self.mostComments ? ["and \(items.count - Self.mostComments) more"] : []
    return ([title] + items.prefix(Self.mostComments) + more).map {
      String(repeating: " ", count: indent) + Self.comment($0)
    }
  }

  private func path(_ file: String) -> String { Self.quoted(relative(file)) }

  private func relative(_ file: String) -> String {
    Paths.relative(Paths.absolute(file), to: folder)
  }

  private static func blank(_ what: String) -> String { quoted("<#\(what)#>") }

  private static func comment(_ text: String) -> String { "# " + escaped(text, also: "") }

  private static func quoted(_ text: String) -> String { "\"" + escaped(text, also: "\"\\") + "\"" }

  /// Names from the project must not be able to end a YAML string or comment.
  private static func escaped(_ text: String, also special: String) -> String {
    text.unicodeScalars.map { scalar in
      if special.unicodeScalars.contains(scalar) { return "\\\(scalar)" }
      let isPlain =
        scalar.properties.generalCategory != .control
        && ![0x2028, 0x2029, 0xFEFF, 0xFFFE, 0xFFFF].contains(scalar.value)
      return isPlain ? String(scalar) : String(format: "\\u%04X", scalar.value)
    }.joined()
  }
}
