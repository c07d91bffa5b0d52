import Declarations
import Staging
import SyntaxFacts

/// Rewrites imports so that they name only the modules that are compiled.
struct ImportCutter {
  private let catalog: Catalog
  private let compiled: Set<String>
  private var exports: [String: Set<String>] = [:]
  private var imports: [String: Set<String>] = [:]

  init(_ catalog: Catalog, compiled: Set<String>) {
    self.catalog = catalog
    self.compiled = compiled
    for (file, _) in catalog.files {
      for statement in file.source.outline.imports where statement.module != file.module {
        imports[file.module, default: []].insert(statement.module)
        if statement.isExported { exports[file.module, default: []].insert(statement.module) }
      }
    }
  }

  /// The edits, and the modules that the file then imports. The first file of a module also
  /// imports what those that are left out did, since that reaches every file.
  func cut(_ file: CatalogFile, isFirst: Bool) -> (edits: [TextEdit], imports: Set<String>) {
    var edits: [TextEdit] = []
    var imported: Set<String> = []
    for statement in file.source.outline.imports {
      let names = substitutes(for: statement.module, in: file)
      imported.formUnion(names)
      if compiled.contains(statement.module) {
        // A scoped import names a declaration that may have been left out.
        edits.append(TextEdit(statement.path, statement.module))
      } else if !PlatformModules.isSystem(statement.module)
        || catalog.modules.contains(statement.module)
      {
        let text = names.map { "public import \($0)" }.joined(separator: "; ")
        edits.append(TextEdit(statement.range, text))
      }
    }
    guard isFirst else { return (edits, imported) }
    let exported = Set(exports[file.module, default: []].flatMap { substitutes(for: $0, in: file) })
    let leaked = Set(imports[file.module, default: []].flatMap { substitutes(for: $0, in: file) })
      .intersection(compiled).subtracting(exported)
    let lines =
      exported.sorted().map { "\n@_exported import \($0)" }
      + leaked.sorted().map { "\npublic import \($0)" }
    edits.append(TextEdit(inserting: lines.joined(), at: file.source.text.utf8.count))
    return (edits, imported.union(exported).union(leaked))
  }

  /// An absent library stands for UIKit, which most of them pass on.
  private func substitutes(for module: String, in file: CatalogFile) -> [String] {
    if compiled.contains(module) { return [module] }
    if catalog.isAbsent(module) { return ["UIKit"] }
    guard catalog.modules.contains(module) else { return [file.options.imported(for: module)] }
    return Set(exports[module, default: []].flatMap { substitutes(for: $0, in: file) }).union([
      "Foundation"
    ]).sorted()
  }
}
