import Masking
import SourceIndex

/// Finds where code chooses one of the deprecated `kSecAttrAccessibleAlways` classes.
struct AlwaysClasses {
  let project: Project

  private static let prefix: String = "kSecAttrAccessibleAlways"

  var findings: [AuditFinding] {
    project.files.flatMap { file in
      file.source.tokens.indices.filter { index in
        guard file.source.tokens[index].text.hasPrefix(Self.prefix),
          !Self.isTested(at: index, in: file)
        else { return false }
        // A wrapper library maps every class to a case of its own, whichever the app uses.
        return Self.mappedCase(at: index, in: file).map(isChosen) ?? true
      }.map { index in
        AuditFinding(.accessibleAlways, in: file, at: index, key: file[index].text) {
          "\($0) is deprecated, and leaves the item readable without the passcode"
        }
      }
    }
  }

  private static func isTested(at index: Int, in file: IndexedFile) -> Bool {
    let before = (1...3).map { file[index - $0] }.filter { $0.line == file[index].line }.map(\.text)
    return before.contains("==") || before.contains("!=")
      || (before.contains("case") && !before.contains(":"))
  }

  /// The name in `case .always: return String(HERE)`, or in the entry `.always: HERE`.
  private static func mappedCase(at index: Int, in file: IndexedFile) -> String? {
    guard let colon = (1...8).map({ index - $0 }).first(where: { file[$0].text == ":" }),
      !(colon..<index).contains(where: { [",", ";", "}"].contains(file[$0].text) })
    else { return nil }
    let name = file[colon - 1].text
    let isCase = [".", "case"].contains(file[colon - 2].text)
    return isCase && Words.of(name).contains("always") ? name : nil
  }

  /// Whether the case is named as a value, where accessibility is spoken of, outside the mapping.
  private func isChosen(_ name: String) -> Bool {
    project.files.contains { file in
      file.source.tokens.indices.contains { index in
        guard file.source.tokens[index].text == name, file[index + 1].text != ":",
          file.declarations(in: index..<index + 1).isEmpty, !Self.isTested(at: index, in: file)
        else { return false }
        let function = file.function(around: index)
        let isListed = file[index].startsLine && [",", "{"].contains(file[index - 1].text)
        let mapsBack = function.map { file[$0.body].words.contains { $0.hasPrefix(Self.prefix) } }
        let nearby = file[max(0, index - 12)..<index + 1].words.flatMap(Words.of)
        return !isListed && mapsBack != true
          && nearby.contains { $0.hasPrefix("access") || $0 == "keychain" }
      }
    }
  }
}
