import Foundation
import Testing

@testable import ScenarioFile

struct SchemaTests {
  @Test func theCommittedSchemaIsCurrent() throws {
    let committed = try Data(contentsOf: checkout.appending(path: "docs/scenario.schema.json"))
    // As objects, because Foundation lays JSON out differently on each platform.
    let schemas = try [committed, Data(ScenarioSchema.text().utf8)].map {
      try #require(JSONSerialization.jsonObject(with: $0) as? NSDictionary)
    }
    let isCurrent = schemas[0] == schemas[1]
    #expect(isCurrent, "run: keydrill schema > docs/scenario.schema.json")
  }

  @Test func theReferenceNamesEveryKey() throws {
    let page = try String(
      contentsOf: checkout.appending(path: "docs/scenarios.md"), encoding: .utf8)
    let missing = Section.all.flatMap(\.keys).map(\.name).filter {
      !page.contains("`\($0)`") && !page.contains("\($0):")
    }
    #expect(missing.isEmpty)
  }
}
