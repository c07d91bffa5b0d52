import Foundation

/// The JSON Schema of a kind of file, for editors, made from the reader's own definitions.
package enum FileSchema: String, CaseIterable, Sendable {
  case scenario
  case settings

  package func text() throws -> String {
    let top: Section = self == .scenario ? .scenario : .settings
    var schema = Self.object(for: top)
    schema["$schema"] = "http://json-schema.org/draft-07/schema#"
    schema["title"] = "keydrill " + rawValue
    schema["definitions"] = Dictionary(
      uniqueKeysWithValues: top.family.dropFirst().map { ($0.id, Self.object(for: $0)) })
    let options: JSONSerialization.WritingOptions = [
      .prettyPrinted, .sortedKeys, .withoutEscapingSlashes,
    ]
    let data = try JSONSerialization.data(withJSONObject: schema, options: options)
    return String(decoding: data, as: UTF8.self) + "\n"
  }

  private static func object(for section: Section) -> [String: Any] {
    var properties: [String: Any] = [:]
    for key in section.keys {
      // Draft 7 ignores whatever stands beside a reference.
      var property = schema(for: key.shape)
      if property["$ref"] != nil { property = ["allOf": [property]] }
      property["description"] = key.summary
      properties[key.name] = property
      for spelling in key.otherSpellings {
        properties[spelling] = ["$ref": "#/definitions/\(section.id)/properties/\(key.name)"]
      }
    }
    var result: [String: Any] = [
      "type": "object", "properties": properties, "additionalProperties": false,
    ]
    let required = section.keys.filter(\.isRequired).map(\.name)
    if !required.isEmpty { result["required"] = required }
    if section.isTopLevel { result["patternProperties"] = ["^x-": true] }
    return result
  }

  private static func schema(for shape: Shape) -> [String: Any] {
    switch shape {
    case .text: ["type": ["string", "number", "boolean"]]
    case .flag: ["type": "boolean"]
    case .integer: ["type": "integer"]
    case .choice(let words): ["enum": words]
    case .list(let item):
      ["anyOf": [["type": "array", "items": schema(for: item)], schema(for: item)]]
    case .named(let value): ["type": "object", "additionalProperties": schema(for: value)]
    case .section(let id): ["$ref": "#/definitions/" + id]
    case .either(let shapes): ["anyOf": shapes.map(schema(for:))]
    case .anything: [:]
    }
  }
}
