import Basics
import Foundation
import OSSupport
import Projects
import Scenarios
import Wire
import YAMLTree

/// Reads a `swift` body.
struct SwiftReader {
  let reader: Reader

  func spec(_ entry: YAMLNode.Entry, accessors: AccessorEntries)
    -> SwiftSpec?
  {
    guard let fields = Fields(entry.value, .swift, reader) else { return nil }
    var spec = projectKeys(of: entry.value, at: entry.keyNode.position)
    // With `git`, the files need exist only in that commit.
    let mustExist = fields["git"] == nil
    for key in ["target", "configuration"] where fields["project"] == nil {
      guard let node = fields.entry(key)?.keyNode else { continue }
      reader.report("'\(key)' means nothing without 'project'", at: node)
    }
    spec.checkouts = paths(fields["checkouts"], mustExist: true)
    spec.module = reader.name(fields["module"])
    if let node = fields["module"] { requireIdentifier(node, "a module") }
    spec.deploymentTarget = fields["deploymentTarget"].flatMap(version)
    spec.skip = reader.list(fields["skip"]).compactMap(located)
    spec.skipsUnrelated = reader.flag(fields["skipUnrelated"]) ?? false
    spec.sources = paths(fields["sources"], mustExist: mustExist)
    spec.exclude = reader.names(fields["exclude"])
    spec.modules = reader.named(fields["modules"], "a mapping from module names to paths").map {
      requireIdentifier($0.keyNode, "a module")
      return SwiftSpec.Module(name: $0.key, paths: paths($0.value, mustExist: mustExist))
    }
    spec.packages = paths(fields["packages"], mustExist: mustExist)
    if spec.project == nil { resolveLastRelease(in: &spec) }
    spec.defines = fields["defines"].map(reader.names)
    for node in fields["defines"].map(reader.list) ?? [] { requireIdentifier(node, "a condition") }
    spec.language = reader.choice(fields["language"], Vocabulary.languages)
    spec.info = dictionary(reader.named(fields["info"], "a mapping of Info.plist values"))
    spec.launch = fields["launch"].flatMap(snippet)
    for entry in accessors.reads { spec.reads[entry.key] = snippet(entry.value) }
    for entry in accessors.accepts {
      spec.accepts[entry.key] = snippet(entry.value)
      guard spec.reads[entry.key] != nil else { continue }
      reader.report(
        "this secret has both 'read' and 'accepts'", at: entry.keyNode,
        help: "keep 'accepts' only where the app cannot give the value back")
    }
    for entry in accessors.writes { spec.writes[entry.key] = snippet(entry.value) }
    for entry in accessors.erases { spec.erases[entry.key] = snippet(entry.value) }
    if fields["launch"] == nil, accessors.isEmpty, !fields.hasUnknownKey {
      reader.report(
        "nothing calls this code", at: entry.keyNode, help: "add 'launch', with what the app runs")
    }
    return spec
  }

  /// A spec with only the keys that say which target is meant.
  func projectKeys(of body: YAMLNode, at position: SourcePosition) -> SwiftSpec {
    var spec = SwiftSpec(position: position, folder: reader.folder)
    spec.git = body["git"].flatMap(located)
    spec.project = body["project"].flatMap(located)
    spec.target = body["target"].flatMap(located)
    spec.configuration = body["configuration"].flatMap(located)
    if spec.project != nil { resolveLastRelease(in: &spec) }
    return spec
  }

  private func resolveLastRelease(in spec: inout SwiftSpec) {
    do {
      try spec.resolveLastRelease(environment: ProcessInfo.processInfo.environment)
    } catch {
      reader.report(error)
      spec.git = nil
    }
  }

  private func located(_ node: YAMLNode) -> Located<String>? {
    reader.name(node).map { Located($0, at: node.position) }
  }

  private func version(_ node: YAMLNode) -> OSVersion? {
    guard let text = reader.name(node) else { return nil }
    guard let version = OSVersion(text) else {
      reader.report(
        "\(reader.redaction.shown(node)) is not a version of iOS", at: node,
        help: "write it as 16 or 16.4")
      return nil
    }
    return version
  }

  private func paths(_ list: YAMLNode?, mustExist: Bool) -> [Located<String>] {
    reader.list(list).compactMap { node in
      guard let path = reader.name(node) else { return nil }
      if mustExist, !Paths.exists(reader.resolve(path)),
        Glob.expand(path, relativeTo: reader.folder).isEmpty
      {
        reader.reportMissingFile(node)
      }
      return Located(path, at: node.position)
    }
  }

  private func snippet(_ node: YAMLNode) -> Snippet? {
    guard node.text != nil else {
      reader.report(
        "expected Swift code, because this build has 'swift'", at: node,
        help: "YAML takes ': ', '[' and '{' as its own; write the code on the lines below a '|'")
      return nil
    }
    guard let code = reader.privateText(node, "Swift code") else { return nil }
    var position = node.position
    if node.style == .block {
      position = SourcePosition(file: node.file, line: node.span.line + 2)
    }
    return Snippet(code: code, position: position)
  }

  private func requireIdentifier(_ node: YAMLNode, _ what: String) {
    guard let name = node.text, !node.isBlank else { return }
    if name.first?.isNumber != false
      || !name.allSatisfy({ $0.isLetter || $0.isNumber || $0 == "_" })
    {
      reader.report(
        "\(reader.redaction.shown(node)) cannot name \(what)", at: node,
        help: "use letters, digits and _")
    }
  }

  private func dictionary(_ entries: [YAMLNode.Entry]) -> [String: StoredValue] {
    var result: [String: StoredValue] = [:]
    for entry in entries {
      let value = infoValue(entry.value)
      // A build number is text in an Info.plist, though it looks like a number.
      if case .integer(let number) = value, entry.key.hasPrefix("CFBundle") {
        result[entry.key] = .text(String(number))
      } else {
        result[entry.key] = value
      }
    }
    return result
  }

  private func infoValue(_ node: YAMLNode) -> StoredValue {
    switch node.content {
    case .scalar(let text, let style): reader.typed(text, style: style)
    case .sequence(let items): .array(items.map(infoValue))
    case .mapping(let entries): .dictionary(dictionary(entries))
    }
  }
}
