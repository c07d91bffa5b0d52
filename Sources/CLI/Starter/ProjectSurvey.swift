import Audit
import Foundation
import OSSupport
import SourceIndex

/// What a project's files say about its stored secrets. Paths are as they were found.
package struct ProjectSurvey: Sendable {
  /// The files that a migration is likely to need.
  package var storageFiles: [String] = []
  /// Other Swift files that use UserDefaults.
  package var otherDefaultsFiles: [String] = []
  package var objectiveCFiles: [String] = []
  package var keys: [SensitiveKey] = []
  /// The keychain services that the code names.
  package var services: [String] = []
  /// Calls such as `SessionStore().migrate()`.
  package var entryPoints: [String] = []
  package var settings: ProjectSettings = ProjectSettings()
  package var releaseTag: String?

  /// Up to this many files that use UserDefaults are all compiled; more would bring in the whole app.
  private static let fewFiles: Int = 8

  private static let defaultsNames: Set<String> = ["UserDefaults", "NSUserDefaults", "AppStorage"]

  /// `folder` is where git is asked for the last release.
  package init(
    _ found: ProjectFiles, sources: [IndexedFile], keys: [SensitiveKey], folder: String,
    environment: [String: String]
  ) {
    self.keys = KeyCoverage.distinct(keys)
    settings = ProjectSettings(files: found.files.map(\.path))
    releaseTag = Self.lastRelease(in: folder, environment: environment)
    sort(sources, holdingKeys: Set(keys.map(\.file)))
    let storage = sources.filter { storageFiles.contains($0.path) }
    services = Self.services(in: storage, project: Project(sources))
    entryPoints = storage.flatMap(Self.entryPoints)
  }

  private mutating func sort(_ sources: [IndexedFile], holdingKeys: Set<String>) {
    var plain: [String] = []
    var migrations: [(path: String, words: Set<String>)] = []
    for file in sources {
      let words = Set(file.source.tokens.lazy.filter(\.isWord).map(\.text))
      let callsKeychain = words.contains { $0.hasPrefix("SecItem") || $0.hasPrefix("kSecAttr") }
      let keepsSecrets =
        holdingKeys.contains(file.path) || words.contains(where: Self.namesKeychainWrapper)
      let migrates = !Self.entryPoints(in: file).isEmpty
      let isInterface = Self.isInterface(file)
      if !callsKeychain, !keepsSecrets, words.isDisjoint(with: Self.defaultsNames) {
        if migrates, file.isSwift, !isInterface { migrations.append((file.path, words)) }
      } else if !file.isSwift {
        objectiveCFiles.append(file.path)
      } else if callsKeychain || (!isInterface && (keepsSecrets || migrates)) {
        storageFiles.append(file.path)
      } else if isInterface {
        otherDefaultsFiles.append(file.path)
      } else {
        plain.append(file.path)
      }
    }
    if plain.count <= Self.fewFiles { storageFiles += plain } else { otherDefaultsFiles += plain }
    // A migration may reach storage only through the project's own types.
    let storageTypes = sources.filter { storageFiles.contains($0.path) }.flatMap(
      \.outline.declarations
    ).compactMap(\.owners.first)
    storageFiles += migrations.filter {
      !$0.words.isDisjoint(with: Set(storageTypes).subtracting(["String", "Data", "Error"]))
    }.map(\.path)
    storageFiles.sort()
    otherDefaultsFiles.sort()
  }

  private static func namesKeychainWrapper(_ word: String) -> Bool {
    word.hasPrefix("Keychain") || word.hasSuffix("Keychain") || word == "Valet"
  }

  private static func isInterface(_ file: IndexedFile) -> Bool {
    file.outline.types.flatMap(\.inherits).contains { parent in
      parent == "App"
        || ["View", "Controller", "Cell", "ApplicationDelegate", "SceneDelegate"].contains(
          where: parent.hasSuffix)
    }
  }

  private static func entryPoints(in file: IndexedFile) -> [String] {
    file.outline.declarations.filter { function in
      function.kind == .function && function.scope == nil && !function.body.isEmpty
        && ["migrat", "upgrade"].contains(where: function.name.lowercased().contains)
        && !modifiers(of: function, in: file).contains("private")
    }.map { function in
      let isStatic = !modifiers(of: function, in: file).isDisjoint(with: ["static", "class"])
      let owner =
        function.owners.isEmpty
        ? "" : function.owners.joined(separator: ".") + (isStatic ? "." : "().")
      let labels = function.labels.map { ($0.isEmpty ? "_" : $0) + ":" }.joined()
      let signature = file[function.token..<function.body.lowerBound].words
      let effects =
        (signature.contains("throws") ? "try " : "") + (signature.contains("async") ? "await " : "")
      return "\(effects)\(owner)\(function.name)(\(labels))"
    }
  }

  private static func modifiers(of function: Declaration, in file: IndexedFile) -> Set<String> {
    Set(
      (2...4).map { file[function.token - $0] }.filter { $0.line == file[function.token].line }.map(
        \.text))
  }

  private static func services(in files: [IndexedFile], project: Project) -> [String] {
    let values = files.flatMap { file in
      file.source.tokens.indices.compactMap { index -> String? in
        let isLabel =
          file[index].text == "service" && file[index - 1].text == "("
          && file[index - 2].text.contains("Keychain")
        guard isLabel || file[index].text == "kSecAttrService",
          let separator = (index + 1...index + 4).first(where: {
            file[$0].text == ":" || file[$0].text == "="
          })
        else { return nil }
        var fuel = 60
        return project.text(of: file[file.source.expression(from: separator + 1)], fuel: &fuel)
          .exact
      }
    }
    return Set(values).sorted()
  }

  /// The nearest tag behind the work tree that has a version number in it.
  private static func lastRelease(in folder: String, environment: [String: String]) -> String? {
    let arguments = ["describe", "--tags", "--abbrev=0", "--match", "*[0-9]*"]
    let stable = arguments + ["*alpha*", "*beta*", "*-rc*"].flatMap { ["--exclude", $0] }
    return [stable, arguments].lazy.compactMap { arguments -> String? in
      let git = try? Subprocess.run(
        "git", arguments, directory: folder, environment: environment, timeout: 10)
      return git?.status == 0
        ? git?.outputText.trimmingCharacters(in: .whitespacesAndNewlines) : nil
    }.first
  }
}
