import Basics
import Foundation
import OSSupport
import ScenarioFile
import Snapshots

/// Turns the paths on a command line into the scenario files to judge.
package struct ScenarioFinder {
  /// A scenario is kept if it has any of these, or if there are none.
  package var tags: [String] = []
  package var skippedTags: [String] = []
  /// Keeps every `count`th file, starting at `index`, which counts from 1.
  package var shard: (index: Int, count: Int)?

  package init() {}

  /// Finding nothing is an error, so that a wrong path or tag cannot pass the gate.
  package func files(at paths: [String]) throws(InputErrors) -> [String] {
    var errors: [InputError] = []
    var files: [String] = []
    for path in paths {
      var visited: Set<String> = []
      let found = Paths.isFolder(path) ? scenarios(in: path, visited: &visited) : [path]
      // Beside other paths a missing one is judged as bad input, so that it hides no result.
      if !Paths.exists(path), !paths.contains(where: Paths.exists) {
        let help =
          path == "scenarios" ? "name a scenario file or folder, or run 'keydrill init'" : nil
        errors.append(
          InputError("no such file or folder", at: SourcePosition(file: path), help: help))
      } else if found.isEmpty {
        errors.append(
          InputError(
            "this folder holds no scenario (*.yaml, *.yml or *.json)",
            at: SourcePosition(file: path)))
      }
      files += found
    }
    guard errors.isEmpty else { throw InputErrors(errors) }
    var seen: Set<String> = []
    files = files.filter { seen.insert(Paths.resolved($0) ?? $0).inserted && isSelected($0) }
    guard !files.isEmpty else {
      throw InputErrors([InputError("no scenario is left after --tag and --skip-tag")])
    }
    guard let shard else { return files }
    return files.indices.filter { $0 % shard.count == shard.index - 1 }.map { files[$0] }
  }

  private func scenarios(in folder: String, visited: inout Set<String>) -> [String] {
    // A link can lead back to a folder above it.
    guard visited.insert(Paths.resolved(folder) ?? folder).inserted else { return [] }
    var found: [String] = []
    for name in Paths.names(in: folder).sorted() where !name.hasPrefix(".") {
      let path = Paths.join(folder, name)
      if Paths.isFolder(path) {
        found += scenarios(in: path, visited: &visited)
      } else if Self.isScenario(path) {
        found.append(path)
      }
    }
    return found
  }

  /// Most JSON in a project is something else. It counts if it has a key of a scenario, even in a
  /// file that is broken, since skipping that would be a pass.
  private static func isScenario(_ path: String) -> Bool {
    if [".yaml", ".yml"].contains(where: path.lowercased().hasSuffix) { return !isSnapshot(path) }
    guard path.lowercased().hasSuffix(".json"), let text = try? TextFile.read(path, limit: 64 << 20)
    else { return false }
    let keys = ["builds", "secrets"].filter { text.contains("\"\($0)\"") }
    guard !keys.isEmpty, let value = try? JSONSerialization.jsonObject(with: Data(text.utf8)) else {
      return !keys.isEmpty
    }
    return keys.contains { (value as? [String: Any])?[$0] != nil }
  }

  /// Snapshots are YAML too, and live beside the scenarios that use them.
  static func isSnapshot(_ path: String) -> Bool {
    (try? TextFile.read(path, limit: 64 << 20)).map(Snapshot.isSnapshot) ?? false
  }

  /// A file whose tags cannot be read is kept, so that its mistakes are reported.
  package func isSelected(_ path: String) -> Bool {
    guard !tags.isEmpty || !skippedTags.isEmpty, let own = ScenarioFile.tags(path) else {
      return true
    }
    return (tags.isEmpty || own.contains(where: tags.contains))
      && !own.contains(where: skippedTags.contains)
  }
}
