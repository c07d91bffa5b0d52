import Results
import Testing

extension Workspace {
  private static let box: String = """
    import Foundation
    import Security

    struct Box {
      var service = "app"
      let add = SecItemAdd
      let copy = SecItemCopyMatching

      func save(_ data: Data, key: String) {
        _ = add(item(key).merging([kSecValueData: data]) { $1 } as CFDictionary, nil)
      }

      func load(key: String) -> Data? {
        var found: CFTypeRef?
        _ = copy(item(key).merging([kSecReturnData: true]) { $1 } as CFDictionary, &found)
        return found as? Data
      }

      private func item(_ key: String) -> [CFString: Any] {
        [kSecClass: kSecClassGenericPassword, kSecAttrService: service, kSecAttrAccount: key]
      }
    }
    """

  /// An app of some code and a keychain wrapper, `Box`, as its release 1.0.
  static func released(_ code: String, besides others: UpdatePair.Tree = [:]) throws -> Workspace {
    let app = try Workspace()
    let own = ["Box.swift": box, "App.swift": "import Foundation\nimport Absent\n" + code]
    for (path, text) in own.merging(others, uniquingKeysWith: { $1 }) {
      try app.write(text, to: path)
    }
    try app.release("1.0")
    return app
  }

  func expectError(atLineWith text: String) throws {
    let (status, report) = try check("--depth", "0")
    let lines = report.scenarios.flatMap(\.findings).filter { $0.severity == .error }.map(
      \.sourceLine)
    #expect(status == 1 && lines.contains { $0?.text.contains(text) == true }, "\(lines)")
  }
}
