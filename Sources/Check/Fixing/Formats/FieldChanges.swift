import Basics
import Checking

/// How the keys that a type decodes differ from those in what the release stored.
struct FieldChanges {
  /// By the name of the field: the key that the release stored it under.
  private(set) var renamed: [String: String] = [:]
  /// The required fields that the release did not store.
  private(set) var added: [String] = []
  /// Whether the new code only reads this type, to get at what is old.
  let isLegacy: Bool

  /// Nil if the type decodes all that it should.
  init?(_ type: CodedType, for loss: Diagnosis.Loss) {
    let catalog = loss.releaseCode.catalog
    let earlier = catalog.types[type.entity.path]?.first.flatMap { CodedType($0, in: catalog) }
    let own = Set(type.fields.map(\.key.folded))
    let wanted = own.union(earlier?.fields.map(\.key.folded) ?? [])
    func overlap(_ object: [String: Any]) -> Int {
      object.keys.count { wanted.contains($0.folded) }
    }
    guard let object = loss.old.objects.max(by: { overlap($0) < overlap($1) }), overlap(object) > 0
    else { return nil }
    isLegacy = loss.new?.objects.contains { $0.keys.contains { own.contains($0.folded) } } == false
    // The release's own keys are those before any strategy of its coder, as the new type's are.
    let stored = earlier?.fields.map(\.key) ?? object.keys.sorted()
    var spare = stored.filter { key in !type.fields.contains { $0.key == key } }
    let missing = type.fields.filter { !stored.contains($0.key) }
    for field in missing {
      let sameType = spare.filter { key in
        earlier == nil
          || earlier?.fields.contains { $0.key == key && $0.type == field.type } == true
      }
      let isOnlyHeir = sameType.count == 1 && missing.count { $0.type == field.type } == 1
      let sameName = earlier?.fields.first { $0.name == field.name }?.key
      if let key = sameName ?? spare.first(where: { $0.folded == field.key.folded })
        ?? (isOnlyHeir ? sameType[0] : nil)
      {
        renamed[field.name] = key
        spare.removeAll { $0 == key }
      } else if !field.isOptional {
        added.append(field.name)
      }
    }
    guard !renamed.isEmpty || !added.isEmpty else { return nil }
  }
}
