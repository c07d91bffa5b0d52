import SourceLexer
import SyntaxFacts

extension StagingOptions {
  /// What is imported in place of a module.
  ///
  /// An Apple module that nothing stands in for becomes Foundation: a file that uses none of it
  /// then compiles, and one that does fails on the name that it needs.
  package func imported(for module: String) -> String {
    let exists =
      PlatformModules.shared.contains(module) || facades.contains(module)
      || modules.contains(module)
    return exists || !PlatformModules.isSystem(module) ? module : "Foundation"
  }
}

extension Draft {
  /// Imports a system module whole, since the drop-in has no submodules and a scoped import would
  /// name the host's own declaration.
  mutating func stage(_ statement: Import) {
    // Generated files import the same modules, and the compiler wants one level for them all.
    if let level = statement.accessLevel { staged.edits.append(TextEdit(level, "public")) }
    let module = options.imported(for: statement.module)
    staged.writtenImports.insert(module)
    if PlatformModules.isSystem(statement.module) {
      staged.edits.append(TextEdit(statement.path, module))
    }
  }

  /// Notes a name that an iPhone build has without an import of its own.
  mutating func noteImpliedImport(at index: Int) {
    guard source[index].isWord else { return }
    let name = source[index - 1].text == "@" ? "@" + source[index].text : source[index].text
    for (module, names) in PlatformModules.implied where names.contains(name) {
      note(.impliedImport(module: module), at: index)
    }
  }
}
