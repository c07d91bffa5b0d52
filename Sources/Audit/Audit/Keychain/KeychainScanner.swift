import SourceIndex

/// Finds the habits of keychain code that lose or expose items.
struct KeychainScanner {
  let project: Project

  /// Keys that do not single out an item within its class.
  private static let broadKeys: Set<String> = [
    "kSecClass", "kSecAttrAccessGroup", "kSecAttrSynchronizable", "kSecAttrAccessible",
    "kSecMatchLimit", "kSecUseDataProtectionKeychain", "kSecUseAuthenticationUI",
  ]
  private static let namingKeys: [String] = [
    "kSecAttrService", "kSecAttrAccount", "kSecAttrServer", "kSecAttrApplicationTag",
  ]

  /// A SecItem call, or a call of a function that makes it.
  private struct Step {
    var site: Reference
    var call: Reference

    /// Tells the function that the step is in from every other.
    var function: String {
      "\(site.file.path):\(site.file.function(around: site.token)?.token ?? -1)"
    }
  }

  var findings: [AuditFinding] {
    ignoredStatuses + narrowedLookups + classWideDeletes + deletesBeforeAdds
      + AlwaysClasses(project: project).findings
  }

  private func calls(_ names: String...) -> [Reference] { names.flatMap(project.calls) }

  private func finding(_ rule: AuditRule, at call: Reference, _ message: String) -> AuditFinding {
    AuditFinding(rule, in: call.file, at: call.token, key: call.name) { _ in message }
  }

  private var ignoredStatuses: [AuditFinding] {
    calls("SecItemAdd", "SecItemUpdate").filter { $0.file.discardsValue(of: $0.extent) }
      .map { finding(.ignoredStatus, at: $0, "the status of \($0.name) is ignored") }
  }

  private var narrowedLookups: [AuditFinding] {
    calls("SecItemCopyMatching", "SecItemUpdate", "SecItemDelete")
      .filter { QueryReader.query($0[0], in: project).attributes["kSecAttrAccessible"] != nil }
      // An update that sets the class may well ask for the items that have the old one.
      .filter {
        $0.name != "SecItemUpdate"
          || QueryReader.query($0[1], in: project).attributes["kSecAttrAccessible"] == nil
      }
      .map {
        finding(
          .accessibilityInLookup, at: $0,
          "the query of \($0.name) has kSecAttrAccessible, so it misses an item of another class")
      }
  }

  private var classWideDeletes: [AuditFinding] {
    calls("SecItemDelete").filter(isClassWide).map {
      finding(
        .classWideDelete, at: $0,
        "SecItemDelete names no service or account, so it removes the whole class")
    }
  }

  private func isClassWide(_ delete: Reference) -> Bool {
    let query = QueryReader.query(delete[0], in: project)
    return query.isComplete && query.attributes["kSecClass"] != nil
      && query.attributes.keys.allSatisfy {
        Self.broadKeys.contains($0) || $0.hasPrefix("kSecReturn")
      }
  }

  private var deletesBeforeAdds: [AuditFinding] {
    let addsByFunction = Dictionary(
      grouping: steps("SecItemAdd", without: "SecItemDelete"), by: \.function)
    let updates = Dictionary(
      grouping: steps("SecItemUpdate", without: "SecItemDelete"), by: \.function)
    var reportedAdds: Set<String> = []
    return steps("SecItemDelete", without: "SecItemAdd").compactMap { delete in
      let adds = addsByFunction[delete.function] ?? []
      let isSaved = (adds + (updates[delete.function] ?? [])).contains { precedes($0, delete) }
      // After a write, a delete of some other item is the last step of a move.
      guard
        let add = adds.first(where: { precedes(delete, $0) && (!isSaved || isSameItem(delete, $0)) }
        )
      else { return nil }
      // A helper that wipes the class replaces no item, and has a finding of its own.
      if delete.site.token != delete.call.token, isClassWide(delete.call) { return nil }
      guard reportedAdds.insert("\(add.site.file.path):\(add.site.token)").inserted else {
        return nil
      }
      let line = add.site.file[add.site.token].line
      return finding(
        .deleteThenAdd, at: delete.site,
        "the item is deleted before the add at line \(line), so a failure between them loses it")
    }
  }

  /// The calls of `name`, and the calls of functions that make it and do not make `other`.
  private func steps(_ name: String, without other: String) -> [Step] {
    project.files.flatMap { file -> [Step] in
      let direct = file.calls(named: name)
      var helpers: [Int: Reference] = [:]
      for call in direct {
        guard let helper = file.function(around: call.token), helper.kind == .function,
          !file[helper.body].words.contains(other)
        else { continue }
        helpers[helper.token] = call
      }
      let indirect = Set(helpers.keys.map { file[$0].text }).flatMap(file.calls).compactMap {
        site -> Step? in
        guard let target = project.symbol(for: site), target.file === file,
          !target.declaration.body.contains(site.token)
        else { return nil }
        return helpers[target.declaration.token].map { Step(site: site, call: $0) }
      }
      return (direct.map { Step(site: $0, call: $0) } + indirect).sorted {
        $0.site.token < $1.site.token
      }
    }
  }

  private func precedes(_ first: Step, _ second: Step) -> Bool {
    first.site.token < second.site.token
      && first.site.file.flows(from: first.site.token, to: second.site.token)
  }

  private func isSameItem(_ first: Step, _ second: Step) -> Bool {
    guard first.site.token == first.call.token, second.site.token == second.call.token else {
      let given = [first, second].map { Set($0.site.arguments?.map(\.value.spelling) ?? []) }
      return given[0].isSubset(of: given[1])
    }
    let queries = [first, second].map { QueryReader.query($0.call[0], in: project) }
    let named = Self.namingKeys.filter { queries[0].attributes[$0] != nil }
    guard !named.isEmpty else {
      return first.call[0]?.bare.spelling == second.call[0]?.bare.spelling
    }
    return named.allSatisfy { queries[0].attributes[$0] == queries[1].attributes[$0] }
  }
}
