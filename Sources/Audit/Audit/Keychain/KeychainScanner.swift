import SourceIndex

/// Finds the habits of keychain code that lose or expose items.
struct KeychainScanner {
  let project: Project

  var findings: [AuditFinding] {
    ignoredStatuses + narrowedLookups + refusedQueries + classWideDeletes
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

  private var refusedQueries: [AuditFinding] {
    calls("SecItemUpdate", "SecItemDelete").compactMap { call in
      let query = QueryReader.query(call[0], in: project)
      guard call.file.isCertainlyForIOS(call.token), let key = query.keyRefused(by: call.name)
      else { return nil }
      return finding(
        .refusedQuery, at: call, "the query of \(call.name) has \(key), so the call fails with -50")
    }
  }

  private var classWideDeletes: [AuditFinding] {
    calls("SecItemDelete").filter { QueryReader.query($0[0], in: project).isClassWide }.map {
      finding(
        .classWideDelete, at: $0,
        "SecItemDelete names no service or account, so it removes the whole class")
    }
  }
}
