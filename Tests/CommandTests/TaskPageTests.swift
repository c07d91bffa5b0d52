import Foundation
import OSSupport
import Testing

/// Each task page opens with a command and its output, which must be what keydrill prints.
@Suite(.needsLinux) struct TaskPageTests {
  private struct Page {
    let text: String

    init(_ path: String) throws {
      text = try String(contentsOfFile: Paths.join(checkout, path), encoding: .utf8)
    }

    func blocks(_ language: String) -> [String] {
      text.components(separatedBy: "```" + language + "\n").dropFirst().map {
        $0.components(separatedBy: "```")[0]
      }
    }

    /// Runs its first command, and expects each line that it shows. `…` stands for what is left out.
    func expectOutput(of result: Subprocess.Result) {
      let printed = result.outputText + result.errorText
      let shown = blocks("console")[0].split(separator: "\n").dropFirst()
      #expect(shown.count > 1)
      for piece in shown.flatMap({ $0.split(separator: "…") }) {
        #expect(printed.contains(piece), "\(printed)")
      }
    }

    func expectOutput(in workspace: Workspace) throws {
      let command = try #require(blocks("console").first?.split(separator: "\n").first)
      let words = command.split(separator: " ").dropFirst(2).prefix { $0 != ">" }.map(String.init)
      expectOutput(
        of: try Subprocess.run(Workspace.binary, words, directory: workspace.path, timeout: 900))
    }
  }

  @Test func theTutorialGoesFromTheREADMEsFindingsToAPass() throws {
    let shop = try Workspace.shop()
    let first = try shop.keydrill("check")
    for path in ["README.md", "docs/check.md"] { try Page(path).expectOutput(of: first) }

    let tutorial = try Page("docs/tutorial.md")
    let fixes = tutorial.blocks("swift")
    try shop.replace(
      fixes[0].replacing("giftcards", with: "wallet"), with: fixes[0], in: "Shop/Wallet.swift")
    let session = try shop.read("Shop/Session.swift")
    let move = try #require(session.firstMatch(of: /(?s)  func migrateIfNeeded\(\) \{.*?\n  \}\n/))
    try shop.replace(String(move.0), with: fixes[1], in: "Shop/Session.swift")
    let last = try shop.keydrill("check")
    let verdict = try #require(last.outputText.split(separator: "\n").last)
    #expect(last.status == 0 && tutorial.text.contains(verdict), "\(verdict)")
  }

  @Test(arguments: ["docs/ci.md", "docs/fix.md"])
  func aPageOnTheShop(_ path: String) throws {
    try Page(path).expectOutput(in: .shop())
  }

  @Test func theAuditOfTheShopsRelease() throws {
    let shop = try Workspace.shop()
    try shop.git("checkout", "1.0")
    try Page("docs/audit.md").expectOutput(in: shop)
  }

  @Test(arguments: [
    ("docs/writing-scenarios.md", "scenarios/session.yaml"),
    ("docs/field-bugs.md", "signed-out.yaml"),
  ])
  func aPagesOwnScenario(path: String, file: String) throws {
    let (page, shop) = (try Page(path), try Workspace.shop())
    try shop.write(page.blocks("yaml")[0], to: file)
    try page.expectOutput(in: shop)
  }
}
