import Staging
import Testing

private let files: [(path: String, text: String)] = [
  ("App/A.swift", "// struct Session\nstruct Other { struct Session {} }"),
  ("App/Session.swift", "public struct Session {}"),
  ("App/Bundle+Name.swift", "extension Bundle { var appName: String { \"\" } }"),
  ("App/Legacy.h", "@interface Legacy : NSObject"),
  ("Packages/Vault/Sources/Vault/Vault.swift", ""),
]

@Test(arguments: [
  ("cannot find type 'Session' in scope", "declared in App/Session.swift"),
  ("cannot find 'Session' in scope", "declared in App/Session.swift"),
  ("value of type 'Bundle' has no member 'appName'", "declared in App/Bundle+Name.swift"),
  ("cannot find 'Legacy' in scope", "Objective-C (App/Legacy.h)"),
  ("cannot find type 'Absent' in scope", "struct Absent {}"),
  ("no such module 'Vault'", "modules: { Vault: [Packages/Vault/Sources/Vault] }"),
  ("no such module 'Flutter'", "modules: { Flutter: [StandIns/Flutter.swift] }"),
])
func adviceNamesTheFileOrTheStandIn(error: String, expected: String) {
  let output = "M.swift:1:2: error: \(error)\n  | `- error: \(error)\nM.swift:3:1: error: other"
  let advice = MissingDeclarations.advice(forCompilerOutput: output, projectFiles: files)
  #expect(advice.count == 1)
  #expect(advice.first?.contains(expected) == true)
}
