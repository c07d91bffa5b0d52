import SourceIndex

/// Finds where an item is deleted before its replacement is added, through wrappers and libraries.
struct ReplacementScanner {
  private typealias Replacement = (delete: KeychainStep, add: KeychainStep)

  private static let namingKeys: [String] = [
    "kSecAttrService", "kSecAttrAccount", "kSecAttrServer", "kSecAttrApplicationTag",
  ]

  private let project: Project
  private let libraryPaths: Set<String>

  /// A finding is always in `own`, and never in one of the files of `libraries`.
  init(own: Project, libraries: [IndexedFile]) {
    project = libraries.isEmpty ? own : Project(own.files + libraries)
    libraryPaths = Set(libraries.map(\.path))
  }

  var findings: [AuditFinding] {
    let all = replacements
    let own = all.filter { !isInLibrary($0.delete) }
    // A library's other deletes are fallbacks, for old systems or after an error.
    let routine = all.filter { delete, add in
      isInLibrary(delete) && delete.site.file.alwaysRuns(delete.site.token, before: add.site.token)
    }
    let reported = Set(own.map(\.add.siteID))
    let uses = KeychainStep.climbing(from: routine.map(\.add), in: project, while: isInLibrary)
      .filter { !isInLibrary($0) && !reported.contains($0.siteID) }
    return own.map { delete, add in
      let line = add.site.file[add.site.token].line
      return finding(at: delete, "the item is deleted before the add at line \(line)")
    }
      + uses.map {
        finding(at: $0, "the library's \($0.site.name) deletes the item before it adds it")
      }
  }

  private func finding(at step: KeychainStep, _ what: String) -> AuditFinding {
    AuditFinding(.deleteThenAdd, in: step.site.file, at: step.site.token, key: step.site.name) {
      _ in
      what + ", so a failure between them loses it"
    }
  }

  private func isInLibrary(_ step: KeychainStep) -> Bool {
    libraryPaths.contains(step.site.file.path)
  }

  private func steps(_ name: String, while isFollowed: (KeychainStep) -> Bool) -> [KeychainStep] {
    KeychainStep.climbing(
      from: project.calls(named: name).map(KeychainStep.init), in: project, while: isFollowed)
  }

  private var replacements: [Replacement] {
    let adds = Dictionary(grouping: steps("SecItemAdd") { _ in true }, by: \.functionID)
    let updates = Dictionary(grouping: steps("SecItemUpdate") { _ in true }, by: \.functionID)
    let deletes = steps("SecItemDelete") { adds[$0.functionID] == nil && $0.passesParametersOn }
    var found: Set<String> = []
    return deletes.compactMap { delete in
      // A helper that wipes the class replaces no item, and has a finding of its own.
      if delete.depth > 0, query(of: delete).isClassWide { return nil }
      let writes = adds[delete.functionID, default: []] + updates[delete.functionID, default: []]
      let isSaved = writes.contains { $0.precedes(delete) }
      let add = adds[delete.functionID]?.first { add in
        guard delete.precedes(add) else { return false }
        guard delete.isNear, add.isNear, !deletesToo(add) else { return isSameKey(delete, add) }
        // After a write, a delete of some other item is the last step of a move.
        return !isSaved || isSameItem(delete, add)
      }
      return add.flatMap { found.insert($0.siteID).inserted ? (delete, $0) : nil }
    }
  }

  private func query(of step: KeychainStep) -> Query {
    QueryReader.query(step.call[0], in: project)
  }

  /// Whether it calls a helper that has a delete of its own.
  private func deletesToo(_ add: KeychainStep) -> Bool {
    guard add.depth > 0, let helper = add.call.file.function(around: add.call.token) else {
      return false
    }
    return add.call.file[helper.body].words.contains("SecItemDelete")
  }

  /// Whether two calls of a wrapper give one instance the same key.
  private func isSameKey(_ delete: KeychainStep, _ add: KeychainStep) -> Bool {
    let services = [delete, add].compactMap { query(of: $0).attributes["kSecAttrService"] }
    let isOneStore =
      delete.site.base?.spelling == add.site.base?.spelling && Set(services).count < 2
    return isOneStore && !delete.arguments.isEmpty && delete.arguments.isSubset(of: add.arguments)
  }

  private func isSameItem(_ delete: KeychainStep, _ add: KeychainStep) -> Bool {
    guard delete.depth == 0, add.depth == 0 else {
      return delete.arguments.isSubset(of: add.arguments)
    }
    let queries = [delete, add].map(query)
    let named = Self.namingKeys.filter { queries[0].attributes[$0] != nil }
    guard !named.isEmpty else { return delete.call[0]?.bare.spelling == add.call[0]?.bare.spelling }
    return named.allSatisfy { queries[0].attributes[$0] == queries[1].attributes[$0] }
  }
}
