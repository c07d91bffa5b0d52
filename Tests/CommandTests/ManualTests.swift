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

  @Test func importsRunDownTheLayersOfTheArchitecturePage() throws {
    let table = try text("docs/architecture.md").split(separator: "\n")
      .drop { !$0.hasPrefix("| Executable") }.prefix { $0.hasPrefix("|") }
    var layers: [Substring: Int] = [:]
    for (layer, row) in table.enumerated() {
      for name in row.split(separator: "|")[1].matches(of: /`(\w+)`/) { layers[name.1] = layer }
    }
    for file in try files(under: "Sources", ending: ".swift") {
      let own = try #require(layers[file.split(separator: "/")[1]], "\(file) is in no layer")
      for name in try text(file).matches(of: /(?m)^ *import (\w+)$/).map(\.1) {
        #expect(layers[name] ?? .max > own, "\(file) imports \(name)")
      }
    }
  }

  @Test func linksLeadToFiles() throws {
    for page in try files(under: "docs", ending: ".md") + ["README.md"] {
      let folder = Paths.parent(of: Paths.join(checkout, page))
      for target in try text(page).matches(of: /\]\(([\w.\/-]+)[#)]/).map({ String($0.1) }) {
        #expect(Paths.exists(Paths.join(folder, target)), "\(page) links to \(target)")
      }
    }
  }
}
