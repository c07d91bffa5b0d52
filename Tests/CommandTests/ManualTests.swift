import Foundation
import OSSupport
import Testing

/// The manual says things about the tree that would otherwise go stale unnoticed.
@Suite struct ManualTests {
  private func text(_ path: String) throws -> String {
    try String(contentsOfFile: Paths.join(checkout, path), encoding: .utf8)
  }

  private func files(under folder: String, ending suffix: String) throws -> [String] {
    try FileManager.default.subpathsOfDirectory(atPath: Paths.join(checkout, folder))
      .filter { $0.hasSuffix(suffix) }.map { "\(folder)/\($0)" }
  }

  @Test func importsKeepToTheFoldersOfTheArchitecturePage() throws {
    var allowed: [Substring: Set<Substring>] = [:]
    for row in try text("docs/architecture.md").split(separator: "\n")
      .drop(while: { !$0.hasPrefix("| `CLI`") }).prefix(while: { $0.hasPrefix("|") })
    {
      let cells = row.split(separator: "|").map { $0.matches(of: /`(\w+)`/).map(\.1) }
      allowed[cells[0][0]] = Set(cells[0] + cells[2])
    }
    let sources = try files(under: "Sources", ending: ".swift")
    let modules = (sources + (try files(under: "Sources", ending: ".modulemap")))
      .map { $0.split(separator: "/") }.map { ($0[2], $0[1]) }
    let folders = Dictionary(modules) { first, _ in first }
    for file in sources {
      let mayImport = try #require(
        allowed[file.split(separator: "/")[1]], "\(file) is in no folder")
      for name in try text(file).matches(of: /(?m)^import (\w+)$/).map(\.1) {
        guard let folder = folders[name] else { continue }
        #expect(mayImport.contains(folder) || mayImport.contains(name), "\(file) imports \(name)")
      }
    }
  }

  @Test func linksLeadToFiles() throws {
    for page in try files(under: "docs", ending: ".md") + ["README.md", "CONTRIBUTING.md"] {
      let folder = Paths.parent(of: Paths.join(checkout, page))
      for target in try text(page).matches(of: /\]\(([\w.\/-]+)[#)]/).map({ String($0.1) }) {
        #expect(Paths.exists(Paths.join(folder, target)), "\(page) links to \(target)")
      }
    }
  }
}
