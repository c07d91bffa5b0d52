import Audit
import Foundation
import OSSupport
import SourceIndex
import Testing

/// A library in which `put` deletes first, and `update` only as a fallback.
private let library: String = """
  class Box {
    func put(_ text: String, forKey key: String) -> Bool { put(Data(text.utf8), forKey: key) }
    func put(_ data: Data, forKey key: String) -> Bool {
      erase(key)
      return SecItemAdd([kSecAttrAccount: key, kSecValueData: data], nil) == 0
    }
    func update(_ data: Data, forKey key: String) -> Bool {
      if isOldSystem { erase(key) }
      return SecItemAdd([kSecAttrAccount: key, kSecValueData: data], nil) == 0
    }
    func remove(_ key: String) { erase(key) }
    func erase(_ key: String) { SecItemDelete([kSecAttrAccount: key]) }
  }
  """

private func app(_ body: String) -> String {
  "import Keychains\nstruct Session { let box = Box(), other: Box\nfunc save() {\n\(body)\n} }"
}

@Test(arguments: [
  (#"box.put(token, forKey: "t")"#, ["4 put"]),
  ("box.remove(key)\nbox.update(token, forKey: key)", ["4 remove"]),
  ("box.remove(key)\nbox.put(token, forKey: key)", ["4 remove"]),
  ("box.update(token, forKey: key)", []),
  ("box.remove(old)\nbox.update(token, forKey: new)", []),
  ("other.remove(key)\nbox.update(token, forKey: key)", []),
  ("if a { box.remove(key) } else { box.update(token, forKey: key) }", []),
  ("cache.put(token, forKey: key)", []),
])
func aReplacementIsFollowedIntoALibrary(body: String, expected: [String]) {
  let auditor = Auditor(
    sources: [IndexedFile(path: "App.swift", text: app(body))],
    libraries: [IndexedFile(path: "Box.swift", text: library)])
  #expect(auditor.audit().findings.map { "\($0.line) \($0.key)" } == expected)
}

@Test func aWrapperOfTheProjectIsBlamedOnceAndNotAtEachUse() {
  let findings = audit(["App.swift": app("box.put(token, forKey: key)"), "Box.swift": library])
    .findings
  #expect(findings.map { "\($0.file):\($0.line)" } == ["Box.swift:4", "Box.swift:8"])
}

@Test(arguments: [true, false]) func aPodIsReadOrSaidToBeAbsent(isInstalled: Bool) throws {
  let folder = try TemporaryFolder()
  var files = [
    "App/App.swift": app("box.put(token, forKey: key)"),
    "Podfile.lock": "PODS:\n  - Keychains (1.0.0)\n",
  ]
  if isInstalled { files["Pods/Keychains/Box.swift"] = library }
  for (path, text) in files { try AtomicFile.write(Data(text.utf8), to: folder.path + "/" + path) }
  var auditor = Auditor(ProjectFiles(at: [folder.path]))
  auditor.readLibraries(at: [folder.path], cacheFolder: folder.path + "/cache", environment: [:])
  let result = auditor.audit()
  #expect(result.findings.map(\.rule) == (isInstalled ? [.deleteThenAdd] : []))
  #expect(result.notes.contains { $0.contains("keydrill fetch") } == !isInstalled)
}
