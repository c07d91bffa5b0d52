/// Every place in a project where a name is written. The index is made when it is first asked.
package final class NameUses {
  private let project: Project
  private lazy var places: [String: [(file: IndexedFile, token: Int)]] = {
    var places: [String: [(file: IndexedFile, token: Int)]] = [:]
    for file in project.files {
      for (index, token) in file.source.tokens.enumerated() where token.isWord {
        places[token.text, default: []].append((file, index))
      }
    }
    return places
  }()

  package init(project: Project) {
    self.project = project
  }

  package func isWritten(_ name: String) -> Bool { places[name] != nil }

  /// The uses that may mean a variable, less its declarations and argument labels.
  ///
  /// A use counts unless it is seen to mean something else. So do `_name` and `$name`.
  package func uses(of variable: Symbol) -> [Reference] {
    let declaration = variable.declaration
    let stem = String(declaration.name.trimmingPrefix("_"))
    return [stem, "_" + stem, "$" + stem].flatMap { places[$0] ?? [] }.compactMap { file, token in
      if let scope = declaration.scope, file !== variable.file || !scope.contains(token) {
        return nil
      }
      let isLabel = file[token + 1].text == ":" && ["(", ","].contains(file[token - 1].text)
      guard !isLabel, file.declarations(in: token..<token + 1).isEmpty else { return nil }
      let use = Reference(file: file, token: token)
      return mayMean(use, declaration) ? use : nil
    }
  }

  private func mayMean(_ use: Reference, _ variable: Declaration) -> Bool {
    var fuel = 30
    guard let meant = project.symbol(for: use, fuel: &fuel)?.declaration else { return true }
    guard meant.scope == nil, variable.scope == nil else { return meant.token == variable.token }
    guard let owner = variable.owners.last, let other = meant.owners.last else {
      return meant.owners == variable.owners
    }
    // Through a protocol or a parent class, or in a subclass.
    return project.lineage(of: owner).contains(other) || project.lineage(of: other).contains(owner)
  }
}
