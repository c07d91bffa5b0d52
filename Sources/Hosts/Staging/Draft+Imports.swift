import SourceLexer

extension Draft {
  private static let importKinds: Set<String> = [
    "class", "struct", "enum", "protocol", "typealias", "func", "var", "let",
  ]

  private static let accessLevels: Set<String> = ["package", "internal", "fileprivate", "private"]

  /// Imports a system module whole, since the drop-in has no submodules and a scoped import would
  /// name the host's own declaration.
  ///
  /// An Apple module that nothing stands in for becomes Foundation: a file that uses none of it
  /// then compiles, and one that does fails on the name that it needs.
  mutating func stageImport(at index: Int) {
    guard source[index].text == "import", source[index].bytes.count == "import".utf8.count,
      source[index - 1].text != ".", source[index + 1].isWord, !source[index + 1].startsLine,
      source[index + 2].text != ":"
    else { return }
    // Generated files import the same modules, and the compiler wants one level for them all.
    if Self.accessLevels.contains(source[index - 1].text), !source[index].startsLine {
      replace(index - 1...index - 1, with: "public")
    }
    let first = Self.importKinds.contains(source[index + 1].text) ? index + 2 : index + 1
    let module = source[first].text
    guard PlatformModules.isSystem(module) else {
      imports.insert(module)
      return
    }
    var last = first
    while source[last + 1].text == ".", source[last + 2].isWord { last += 2 }
    let exists =
      PlatformModules.shared.contains(module) || options.facades.contains(module)
      || options.modules.contains(module)
    let staged = exists ? module : "Foundation"
    imports.insert(staged)
    if staged != module || last > index + 1 { replace(index + 1...last, with: staged) }
  }

  /// Imports the parts of Foundation that Linux splits off.
  mutating func importSplitFoundation(usedBy active: [Int]) {
    for (module, names) in PlatformModules.splitFromFoundation.sorted(by: { $0.key < $1.key })
    where active.contains(where: { names.contains(source[$0].text) }) {
      epilogue.append("\n#if canImport(\(module))\nimport \(module)\n#endif\n")
    }
  }
}
