import OSSupport
import Reports

/// Code that can store secrets, in a language that the audit does not read.
enum UnreadCode {
  private static let languages: [(name: String, endings: [String], manifest: String)] = [
    ("JavaScript or TypeScript", [".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx"], "package.json"),
    ("Dart", [".dart"], "pubspec.yaml"),
  ]

  /// One note for each language that `files` hold, or that lies around an `ios` folder in `roots`.
  static func notes(files: [String], roots: [String]) -> [String] {
    languages.compactMap { language in
      let count = files.count { language.endings.contains(where: $0.hasSuffix) }
      let isAround = roots.contains { root in
        let parts = Paths.components(of: Paths.absolute(root))
        guard let index = parts.lastIndex(of: "ios") else { return false }
        return Paths.exists("/" + (parts[..<index] + [language.manifest]).joined(separator: "/"))
      }
      guard count > 0 || isAround else { return nil }
      let amount = count > 0 ? " (\(counted(count, "file")))" : ""
      return
        "the project's \(language.name)\(amount) was not read, so what it stores is not audited"
    }
  }
}
