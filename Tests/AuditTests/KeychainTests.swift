import Audit
import Basics
import SourceIndex
import Testing

private func rules(_ body: String, returning: String = "") -> [AuditRule] {
  let source = """
    struct Vault {
      var item: [CFString: Any] { [kSecClass: kSecClassGenericPassword, kSecAttrAccount: "new"] }
      let old: [CFString: Any] = [kSecClass: kSecClassGenericPassword, kSecAttrAccount: "old"]
      func remove() { SecItemDelete(item as CFDictionary) }
      func run() \(returning) {
        \(body)
      }
    }
    """
  return audit(["A.swift": source]).findings.map(\.rule)
}

@Test(arguments: [
  (
    "SecItemDelete(item as CFDictionary)\ntry check(SecItemAdd(item as CFDictionary, nil))",
    AuditRule.deleteThenAdd
  ),
  ("remove()\ntry check(SecItemAdd(item, nil))", .deleteThenAdd),
  ("if exists { SecItemDelete(old) }\ntry check(SecItemAdd(item, nil))", .deleteThenAdd),
  (
    "if SecItemAdd(item, nil) != 0 { SecItemDelete(item)\ntry check(SecItemAdd(item, nil)) }",
    .deleteThenAdd
  ),
  ("SecItemAdd(item as CFDictionary, nil)", .ignoredStatus),
  ("_ = SecItemUpdate(item, new)", .ignoredStatus),
  ("let status = SecItemAdd(item, nil)\nfinish()", .ignoredStatus),
  ("if a {\n Security.SecItemAdd(item, nil)\n} else { finish() }", .ignoredStatus),
  ("switch a {\ncase 1: SecItemAdd(item, nil)\ndefault: break }", .ignoredStatus),
  (
    "var q = item\nq[kSecAttrAccessible] = a\nuse(SecItemCopyMatching(q as CFDictionary, &r))",
    .accessibilityInLookup
  ),
  (
    "SecItemDelete(item.merging([kSecAttrAccessible: a]) { $1 } as CFDictionary)",
    .accessibilityInLookup
  ),
  ("SecItemDelete(item.merging([kSecMatchLimit: kSecMatchLimitOne]) { $1 })", .refusedQuery),
  ("var q = item\nq[kSecReturnData] = true\nuse(SecItemUpdate(q, new))", .refusedQuery),
  ("var q = item\n#if os(iOS)\nq[kSecMatchLimit] = 1\n#endif\nSecItemDelete(q)", .refusedQuery),
  ("for c in all { SecItemDelete([kSecClass as String: c] as CFDictionary) }", .classWideDelete),
  (
    "let q: NSDictionary = [kSecClass: c, kSecAttrSynchronizable: any]\nSecItemDelete(q)",
    .classWideDelete
  ),
  ("use(kSecAttrAccessibleAlwaysThisDeviceOnly)", .accessibleAlways),
])
func unsafeHabitsAreFound(body: String, rule: AuditRule) {
  #expect(rules(body) == [rule])
}

@Test(arguments: [
  "guard let v else { SecItemDelete(item)\nreturn }\ntry check(SecItemAdd(item, nil))",
  "if v == nil { remove() } else { try check(SecItemAdd(item, nil)) }",
  "switch v {\ncase nil: remove()\ncase .some: try check(SecItemAdd(item, nil)) }",
  "try check(SecItemAdd(item, nil))\nSecItemDelete(old)\ntry check(SecItemAdd(item, nil))",
  "let status = SecItemAdd(item, nil)\nprint(\"\\(status)\")",
  "guard\n SecItemAdd(item, nil) == 0 else { return }", "try check(\n SecItemAdd(item, nil)\n)",
  "let s = lock.run { SecItemAdd(item, nil) }\nuse(s)",
  "let s = a\n ? SecItemAdd(item, nil)\n : SecItemUpdate(item, b)\nuse(s)",
  "use(SecItemUpdate(item, [kSecAttrAccessible: a]))",
  "var q = item\nif new { q[kSecAttrAccessible] = a\nuse(SecItemAdd(q, nil)) } else { use(SecItemUpdate(q, b)) }",
  "var q = item\nuse(SecItemCopyMatching(q, nil))\nq[kSecAttrAccessible] = a\nuse(SecItemAdd(q, nil))",
  "var q = item\nq[kSecAttrAccessible] = a\nq.removeValue(forKey: kSecAttrAccessible)\nSecItemDelete(q)",
  "var q = [kSecClass: c]\nq[kSecAttrService] = s\nSecItemDelete(q)",
  "var q = [kSecClass: c]\nnarrow(&q)\nSecItemDelete(q)", "SecItemDelete(unknown)",
  "var q = item\nq[kSecReturnData] = true\nSecItemDelete(q)",
  "var q = item\nq[kSecReturnData] = false\nuse(SecItemUpdate(q, new))",
  "var q = item\nif reads { q[kSecMatchLimit] = 1 }\nSecItemDelete(q)",
  "var q = item\nq[kSecMatchLimit] = 1\nq[kSecMatchLimit] = nil\nSecItemDelete(q)",
  "var q = item\n#if os(macOS)\nq[kSecMatchLimit] = all\n#endif\nSecItemDelete(q)",
  "#if os(iOS)\nfinish()\n#else\nSecItemDelete([kSecAttrAccount: a, kSecMatchLimit: all])\n#endif",
  "if a == kSecAttrAccessibleAlways { finish() }",
])
func safeCodeIsLeftAlone(body: String) {
  #expect(rules(body) == [])
}

@Test(arguments: [
  "SecItemAdd(item, nil)", "if a {\n SecItemAdd(item, nil)\n} else {\n SecItemUpdate(item, b)\n}",
])
func anImplicitReturnUsesTheStatus(body: String) {
  #expect(rules(body, returning: "-> OSStatus") == [])
}

@Test func objectiveCHabitsAreFound() {
  let source = """
    @implementation Vault
    + (NSMutableDictionary *)query:(NSString *)service {
      return [NSMutableDictionary dictionaryWithObjectsAndKeys:(id)kSecClassGenericPassword, (id)kSecClass,
        service, (id)kSecAttrService, (id)kSecAttrAccessibleAfterFirstUnlock, (id)kSecAttrAccessible, nil];
    }
    + (OSStatus)save:(NSString *)service {
      NSMutableDictionary *q = [self query:service];
      SecItemDelete((__bridge CFDictionaryRef)q);
      SecItemAdd((__bridge CFDictionaryRef)q, NULL);
      SecItemDelete((CFDictionaryRef)@{(id)kSecClass: (id)kSecClassKey});
      return SecItemUpdate(a, b);
    }
    @end
    """
  let found = audit(["Vault.m": source]).findings.map { "\($0.line) \($0.rule.id)" }
  #expect(
    found == [
      "8 accessibility-in-lookup", "8 delete-then-add", "9 ignored-status", "10 class-wide-delete",
    ])
}

@Test(arguments: ["A.swift", "A.m"])
func brokenSourceIsSurvived(path: String) {
  let pieces = [
    "SecItemDelete(q)", "SecItemAdd(", "defaults.set(v, forKey:", "[defaults setObject:v forKey:",
    "\"token\"",
    "{", "}", "(", ")", "[", "]", "let q ", "var k", "=", ":", ",", ".", "\n", "func f", "init",
    "k ", "q",
    "class A ", "case ", "else", "return ", "@AppStorage(", "\"\\(", "#define ", "- (id)a", "get",
    ";", "<", ">",
    "@interface A ", "@end", " as ", "key", "subscript", "+", "@",
  ]
  var random = SeededRandom(seed: 3)
  for _ in 0..<1500 {
    let text = (0..<random.next() % 30).compactMap { _ in pieces.randomElement(using: &random) }
      .joined()
    let lines = 1...text.count { $0 == "\n" } + 1
    let findings = Auditor(sources: [IndexedFile(path: path, text: text)]).audit().findings
    #expect(findings.allSatisfy { lines.contains($0.line) }, "\(text)")
  }
}

@Test func aHelperThatWipesTheClassIsReportedOnce() {
  let source = """
    func wipe() { SecItemDelete([kSecClass: c] as CFDictionary) }
    func start() throws { wipe()
      try check(SecItemAdd(item, nil)) }
    """
  #expect(audit(["A.swift": source]).findings.map(\.rule) == [.classWideDelete])
}

@Test(arguments: [
  ("", 0), ("view.insetAdjustment = .always", 0), ("let store = Store(accessibility: .always)", 1),
])
func aWrappersAlwaysClassCountsOnlyWhenItIsChosen(use: String, count: Int) {
  let wrapper = """
    enum Level { case always, unlocked
      var value: CFString { switch self { case .always: return kSecAttrAccessibleAlways } } }
    """
  #expect(audit(["Level.swift": wrapper, "App.swift": use]).findings.count == count)
}

@Test(arguments: [
  ("if value == nil { return SecItemDelete(item) }\nreturn SecItemAdd(item, nil)", []),
  ("return SecItemUpdate([kSecAttrAccessible: old], [kSecAttrAccessible: new])", []),
  (
    "SecItemDelete(old)\nSecItemDelete(item)\nreturn SecItemAdd(item, nil)",
    [AuditRule.deleteThenAdd]
  ),
])
func oneHabitIsReportedOnceAndOnlyWhereItCanHappen(body: String, expected: [AuditRule]) {
  #expect(rules(body, returning: "-> OSStatus") == expected)
}
