import Foundation
import Testing

@testable import ScenarioFile

struct SchemaTests {
  @Test(arguments: FileSchema.allCases)
  func theCommittedSchemaIsCurrent(_ kind: FileSchema) throws {
    let path = "docs/\(kind.rawValue).schema.json"
    let committed = try Data(contentsOf: checkout.appending(path: path))
    // As objects, because Foundation lays JSON out differently on each platform.
    let schemas = try [committed, Data(kind.text().utf8)].map {
      try #require(JSONSerialization.jsonObject(with: $0) as? NSDictionary)
    }
    let isCurrent = schemas[0] == schemas[1]
    #expect(isCurrent, "run: keydrill schema \(kind.rawValue) > \(path)")
  }

  @Test(arguments: [("scenarios", Section.all), ("settings", Section.ofSettings)])
  func theReferenceNamesEveryKey(name: String, sections: [Section]) throws {
    let page = try String(contentsOf: checkout.appending(path: "docs/\(name).md"), encoding: .utf8)
    let missing = sections.flatMap(\.keys).map(\.name).filter {
      !page.contains("`\($0)`") && !page.contains("\($0):")
    }
    #expect(missing.isEmpty)
  }
}
