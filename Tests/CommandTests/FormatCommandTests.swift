import Foundation
import OSSupport
import Testing

@Suite struct FormatCommandTests {
  private let workspace: Workspace

  init() throws {
    workspace = try Workspace()
  }

  private func writePlist(key: String, value: String, to name: String) throws {
    try workspace.write("<plist><dict><key>\(key)</key>\(value)</dict></plist>", to: name)
  }

  @Test func entitlementsExitsByWhatIsLost() throws {
    for (name, group) in [("old", "shared"), ("new", "$(GROUP)")] {
      let groups = "<array><string>$(AppIdentifierPrefix)\(group)</string></array>"
      try writePlist(key: "keychain-access-groups", value: groups, to: name)
    }
    let unknown = try workspace.keydrill("entitlements", "old", "new")
    #expect(
      unknown.status == 2 && unknown.output.isEmpty && unknown.errorText.contains("-D GROUP="))
    #expect(try workspace.keydrill("entitlements", "old", "new", "-D", "GROUP").status == 2)
    #expect(try workspace.keydrill("entitlements", "old", "new", "-D", "GROUP=shared").status == 0)

    let moved = try workspace.keydrill(
      "entitlements", "old", "new", "-DGROUP=shared", "--old-team", "A", "--team", "B", "--app",
      "x", "--format", "json")
    let report = try JSONSerialization.jsonObject(with: moved.output) as? [String: Any]
    #expect(moved.status == 1 && report?["lost"] as? [String] == ["A.shared", "A.x"])
  }

  @Test func anImportedSnapshotSeedsAScenario() throws {
    try writePlist(key: "token", value: "<string>a-real-token</string>", to: "export.plist")
    let snapshot = try workspace.keydrill("import", "export.plist")
    #expect(snapshot.status == 0 && !snapshot.outputText.contains("a-real-token"))
    try workspace.write(snapshot.outputText, to: "field.yaml")
    for (scenario, status) in [(safeScenario, 0), (lossyScenario, 1)] {
      try workspace.write(
        scenario.replacing("id: \"1\"", with: "id: \"1\", snapshot: field.yaml"), to: "s.yaml")
      #expect(try workspace.keydrill("run", "s.yaml").status == status)
    }

    try workspace.write("<plist><dict>", to: "damaged.plist")
    let damaged = try workspace.keydrill("import", "export.plist", "damaged.plist")
    #expect(
      damaged.status == 2 && damaged.output.isEmpty && damaged.errorText.contains("cut short"))
  }
}
