import Basics
import OSSupport
import YAMLTree

/// XcodeGen's project.yml, with the files that it includes and the templates that it names.
struct GeneratorSpec {
  static let fileName: String = "project.yml"
  /// Files or templates that name each other twice over would otherwise never end.
  private static let mostParts: Int = 5000

  private(set) var root: YAMLNode
  let folder: String
  let tree: ProjectTree
  private var included: Set<String>
  /// The included files whose paths start from the project's folder, and not from their own.
  private var unshifted: Set<String> = []

  /// Other tools have files of this name too.
  static func isSpec(_ path: String, in tree: ProjectTree) -> Bool {
    guard Paths.components(of: path).last == fileName, let text = try? tree.text(of: path) else {
      return false
    }
    return text.contains(/(?m)^(targets|include):/) && text.contains(/(?m)^(name|include):/)
  }

  init(_ path: String, in tree: ProjectTree) throws(InputError) {
    self.tree = tree
    folder = Paths.parent(of: path)
    included = [path]
    root = try Self.document(path, in: tree)
    root = try withIncludes(root)
  }

  /// A path as it is from the project's folder.
  func path(_ node: YAMLNode?) -> String? {
    guard let node, let text = node.text, !node.isBlank else { return nil }
    guard !text.hasPrefix("$"), !text.hasPrefix("/"), !unshifted.contains(node.file) else {
      return text
    }
    let home = Paths.absolute(Paths.parent(of: node.file))
    return Paths.join(Paths.relative(home, to: Paths.absolute(folder)), text)
  }

  /// Each target with its templates. One for several platforms is named after its iOS variant.
  func targets() throws(InputError) -> [(name: String, key: YAMLNode, target: YAMLNode)] {
    var budget = Self.mostParts
    var targets: [(name: String, key: YAMLNode, target: YAMLNode)] = []
    for entry in root["targets"]?.entries ?? [] {
      let merged = try withTemplates(entry.value, depth: 0, budget: &budget)
      var values = ["target_name": entry.key]
      for pair in merged["templateAttributes"]?.entries ?? [] { values[pair.key] = pair.value.text }
      var name = merged["name"]?.text ?? entry.key
      if merged["platform"]?.items?.contains(where: { $0.text == "iOS" }) == true {
        values["platform"] = "iOS"
        name = (merged["platformPrefix"]?.text ?? "") + name
        name += merged["platformSuffix"]?.text ?? "_iOS"
      }
      targets.append(
        (Self.filling(name, with: values), entry.keyNode, Self.filling(merged, with: values)))
    }
    return targets
  }

  private static func document(_ path: String, in tree: ProjectTree) throws(InputError) -> YAMLNode
  {
    let document = YAMLDocument(text: try tree.text(of: path), file: path)
    if let error = document.errors.first { throw InputError(error.message, at: error.position) }
    guard let root = document.root, root.entries != nil else {
      throw InputError("expected XcodeGen's keys", at: SourcePosition(file: path, line: 1))
    }
    return root
  }

  private mutating func withIncludes(_ node: YAMLNode) throws(InputError) -> YAMLNode {
    var base: YAMLNode?
    for include in node["include"]?.list ?? [] where include["enable"]?.isOn != false {
      guard let written = (include["path"] ?? include).text else {
        throw InputError("expected the path of a file to include", at: include.position)
      }
      guard let file = tree.find(Paths.join(Paths.parent(of: include.file), written)) else {
        throw InputError("the included file '\(written)' is not there", at: include.position)
      }
      guard included.count < 200, included.insert(file).inserted else { continue }
      if include["relativePaths"]?.isOn == false { unshifted.insert(file) }
      base = Self.merging(try withIncludes(Self.document(file, in: tree)), onto: base)
    }
    return Self.merging(node, onto: base)
  }

  private func withTemplates(_ node: YAMLNode, depth: Int, budget: inout Int) throws(InputError)
    -> YAMLNode
  {
    var base: YAMLNode?
    for name in node["templates"]?.list ?? [] {
      budget -= 1
      guard depth < 16, budget > 0 else {
        throw InputError("these templates name each other", at: name.position)
      }
      guard let template = root["targetTemplates"]?[name.text ?? ""] else {
        throw InputError("there is no such target template", at: name.position)
      }
      base = Self.merging(
        try withTemplates(template, depth: depth + 1, budget: &budget), onto: base)
    }
    return Self.merging(node, onto: base)
  }

  /// Mappings merge and lists add up, unless a key ends in `:REPLACE`.
  private static func merging(_ node: YAMLNode, onto base: YAMLNode?) -> YAMLNode {
    var merged = node
    if let items = node.items, let earlier = base?.items {
      merged.content = .sequence(earlier + items)
    }
    guard let own = node.entries else { return merged }
    var entries = base?.entries ?? []
    for var entry in own {
      let key = entry.key.replacing(/:REPLACE$/, with: "")
      let index = entries.firstIndex { $0.key.replacing(":REPLACE", with: "") == key }
      let earlier = index.map { entries.remove(at: $0).value }
      entry.value = merging(entry.value, onto: key == entry.key ? earlier : nil)
      if earlier != nil { entry.keyNode.content = .scalar(key, .plain) }
      entries.append(entry)
    }
    merged.content = .mapping(entries)
    return merged
  }

  private static func filling(_ text: String, with values: [String: String]) -> String {
    guard text.contains("${") else { return text }
    return text.replacing(/\$\{(\w+)\}/) { values[String($0.1)] ?? String($0.0) }
  }

  private static func filling(_ node: YAMLNode, with values: [String: String]) -> YAMLNode {
    var filled = node
    switch node.content {
    case .scalar(let text, let style): filled.content = .scalar(filling(text, with: values), style)
    case .sequence(let items): filled.content = .sequence(items.map { filling($0, with: values) })
    case .mapping(var entries):
      for index in entries.indices {
        let key = entries[index].key.replacing(":REPLACE", with: "")
        entries[index].keyNode.content = .scalar(key, .plain)
        entries[index].value = filling(entries[index].value, with: values)
      }
      filled.content = .mapping(entries)
    }
    return filled
  }

  /// The files that it was read from.
  var files: [String] { included.sorted() }
}
