import Basics
import Declarations
import SyntaxFacts

/// For a `Codable` type with a required field that the release did not store, or one under a new key.
struct CodableFixer: Fixer {
  func candidates(for trouble: Trouble) -> [Candidate] {
    let catalog = trouble.diagnosis.code.catalog
    let declared = trouble.entities.flatMap { [$0] + catalog.types[$0.owner ?? "", default: []] }
    let types = declared.distinct.compactMap { CodedType($0, in: catalog) }
    let found = types.flatMap { type in
      trouble.losses.compactMap { loss in
        FieldChanges(type, for: loss).map { (type: type, changes: $0, secret: loss.secret) }
      }
    }
    let changed = found.distinct(by: \.type.entity)
    let fields = changed.flatMap { type, changes, _ in
      (changes.added + changes.renamed.keys).map { type.entity.name + "." + $0 }
    }
    var candidate = Candidate(
      "decodes \(fields.quotedList) from what the release stored", for: found.map(\.secret))
    for (type, changes, _) in changed {
      let file = SourceText((type.decoder ?? type.entity).file)
      if changes.isLegacy, changes.added.isEmpty, let keys = type.codingKeys {
        candidate.add(respelling(keys, for: changes), to: SourceText(keys.file))
      } else if let decoder = type.decoder {
        candidate.add(loosening(decoder, of: type, for: changes), to: file)
      } else {
        candidate.add(addingDecoder(to: type, for: changes, in: file), to: file)
      }
    }
    return [candidate]
  }

  private func respelling(_ keys: Entity, for changes: FieldChanges) -> [TextEdit] {
    let source = keys.file.lexed
    return keys.file.tokens(in: keys.range).compactMap { index in
      guard let key = changes.renamed[source[index].text] else { return nil }
      let last = source[index + 1].text == "=" ? source.partner(of: index + 2) : index
      return TextEdit(
        source[index].bytes.upperBound..<source[last].bytes.upperBound, " = " + key.literal)
    }
  }

  private func addingDecoder(to type: CodedType, for changes: FieldChanges, in file: SourceText)
    -> [TextEdit]
  {
    let assignments = type.fields.compactMap { field in
      decoding(field, for: changes, from: "values", former: "former").map {
        "self.\(field.name) = try \($0)"
      }
    }
    guard assignments.count == type.fields.count else { return [] }
    let containers =
      ["let values = try decoder.container(keyedBy: CodingKeys.self)"]
      + (changes.renamed.isEmpty
        ? [] : ["let former = try decoder.container(keyedBy: FormerKeys.self)"])
    let entity = type.entity
    let access =
      entity.hasModifier("public") || entity.hasModifier("open")
      ? "public " : entity.hasModifier("package") ? "package " : ""
    let isClass = entity.kind == .classOrActor
    let required = isClass && !entity.hasModifier("final") ? "required " : ""
    var members: [String] = []
    if type.codingKeys == nil, !type.synthesizesKeys {
      members.append(
        .block("private enum CodingKeys: String, CodingKey", type.fields.map { "case " + $0.name }))
    }
    if !changes.renamed.isEmpty { members.append(formerKeys(changes)) }
    // A class with an initialiser of its own gets no `init()` from the compiler.
    if isClass, !type.hasInitializer { members.append("init() {}") }
    let comment = "/// Also reads what earlier releases stored.\n"
    members.append(
      comment
        + .block("\(access)\(required)init(from decoder: Decoder) throws", containers + assignments)
    )
    let code = members.joined(separator: "\n\n")
    guard !isClass, !type.hasInitializer else { return [file.appending(code, toMembersOf: entity)] }
    // In an extension, it leaves the memberwise initialiser in place.
    return [file.adding(.block("extension " + entity.path, [code]), after: entity)]
  }

  /// Changes each `decode(_:forKey:)` of a field that old data lacks.
  private func loosening(_ decoder: Entity, of type: CodedType, for changes: FieldChanges)
    -> [TextEdit]
  {
    let file = SourceText(decoder.file)
    guard let source = decoder.detail.parameters.first?.name else { return [] }
    let former = "\(source).container(keyedBy: FormerKeys.self)"
    let edits = decoder.mentions.compactMap { mention -> TextEdit? in
      let links = mention.chain.links
      guard links.count == 2, links[1].name.hasPrefix("decode"),
        links[1].labels == ["_", "forKey"],
        let key = mention.chain.spans?.last?.arguments.last,
        let field = type.fields.first(where: { file[key].hasSuffix("." + $0.name) }),
        changes.renamed[field.name] != nil || changes.added.contains(field.name)
      else { return nil }
      return decoding(field, for: changes, from: links[0].name, former: former).map {
        TextEdit(mention.range, $0)
      }
    }
    guard let owner = decoder.parent, !edits.isEmpty, !changes.renamed.isEmpty else { return edits }
    return edits + [file.appending(formerKeys(changes), toMembersOf: owner)]
  }

  private func formerKeys(_ changes: FieldChanges) -> String {
    let cases = changes.renamed.sorted { $0.key < $1.key }.map { "case \($0) = \($1.literal)" }
    return .block("private enum FormerKeys: String, CodingKey", cases)
  }

  /// Nil for a field whose type is not written, or that nothing can stand for.
  private func decoding(
    _ field: CodedType.Field, for changes: FieldChanges, from values: String, former: String
  ) -> String? {
    guard let type = field.type else { return nil }
    let arguments = "(\(type).self, forKey: .\(field.name))"
    let plain = (field.isOptional ? ".decodeIfPresent" : ".decode") + arguments
    let lenient = values + ".decodeIfPresent" + arguments + " ?? "
    if changes.renamed[field.name] != nil { return lenient + former + plain }
    return changes.added.contains(field.name) ? field.fallback.map { lenient + $0 } : values + plain
  }
}
