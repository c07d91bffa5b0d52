import Basics
import Foundation
import OSSupport
import YAMLTree

/// What a podspec says of a pod's source. One in Ruby is not run: only its literals are read.
package struct Podspec {
  package private(set) var moduleName: String?
  /// Patterns, from the pod's folder.
  package private(set) var sourceFiles: [String] = []
  package private(set) var excludedFiles: [String] = []
  private(set) var url: String?
  /// The commit, tag or branch at `url`.
  private(set) var revision: String?

  static func fileNames(of pod: Dependency) -> [String] {
    [pod.name + ".podspec.json", pod.name + ".podspec"]
  }

  /// Nil if the folder has none.
  package init?(of pod: Dependency, in folder: String, tree: ProjectTree) throws(InputError) {
    let files = Self.fileNames(of: pod).map { Paths.join(folder, $0) }
    guard let file = files.first(where: tree.exists) else { return nil }
    try self.init(of: pod, text: tree.text(of: file), file: file)
  }

  init(of pod: Dependency, text: String, file: String) throws(InputError) {
    guard file.hasSuffix(".json") else {
      readRuby(text, of: pod)
      return
    }
    let document = YAMLDocument(text: text, file: file)
    guard document.errors.isEmpty, let root = document.root, root.entries != nil else {
      throw InputError(
        "this podspec is not a JSON object",
        at: document.errors.first?.position ?? SourcePosition(file: file, line: 1))
    }
    moduleName = root["module_name"]?.text
    url = root["source"]?["git"]?.text
    revision = ["commit", "tag", "branch"].compactMap { root["source"]?[$0]?.text }.first
    readFiles(of: root, subspecs: pod.subspecs)
  }

  private mutating func readFiles(of spec: YAMLNode, subspecs: [String]) {
    func patterns(_ key: String) -> [String] {
      [spec[key], spec["ios"]?[key]].compactMap(\.self).flatMap { $0.items ?? [$0] }
        .compactMap(\.text)
    }
    sourceFiles += patterns("source_files")
    excludedFiles += patterns("exclude_files")
    for subspec in spec["subspecs"]?.items ?? []
    where subspecs.contains(subspec["name"]?.text ?? "") {
      readFiles(of: subspec, subspecs: subspecs)
    }
  }

  private mutating func readRuby(_ text: String, of pod: Dependency) {
    let code = text.replacing(/#\{\w+\.name\}/, with: pod.name)
      .replacing(/#\{[\w.]*version[\w.]*\}/, with: pod.revision ?? "")
      .replacing(/(?m)^\s*#.*$/, with: "").replacing(/([,\[{])\s*\n\s*/) { "\($0.1) " }
    // The indentation of the block that is being passed over.
    var skipped: Substring?
    for line in code.split(whereSeparator: \.isNewline) {
      let indentation = line.prefix(while: \.isWhitespace)
      if let opening = skipped {
        if line.hasPrefix(opening + "end") { skipped = nil }
      } else if let block = line.firstMatch(of: /\.(subspec|test_spec|app_spec)\b/) {
        let name = Self.literals(in: line).first ?? ""
        if block.1 != "subspec" || !pod.subspecs.contains(name) { skipped = indentation }
      } else if let assignment = line.wholeMatch(of: /\s*\w+(?:\.ios)?\.(\w+)\s*=(.*)/) {
        assign(assignment.1, to: assignment.2, version: pod.revision)
      }
    }
  }

  private mutating func assign(_ key: Substring, to value: Substring, version: String?) {
    switch key {
    case "module_name": moduleName = Self.literals(in: value).first
    case "source_files": sourceFiles += Self.literals(in: value)
    case "exclude_files": excludedFiles += Self.literals(in: value)
    case "source":
      url = value.firstMatch(of: /git\s*(?:=>|:)\s*["']([^"']+)/).map { String($0.1) }
      let literal = value.firstMatch(of: /(?:commit|tag|branch)\s*(?:=>|:)\s*["']([^"']+)/)
      revision = literal.map { String($0.1) } ?? version
    default: break
    }
  }

  private static func literals(in code: Substring) -> [String] {
    code.matches(of: /["']([^"']*)["']/).map { String($0.1) }
  }
}
