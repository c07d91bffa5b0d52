import AppleFormats

/// Rewrites the leaves and keys of a value, telling each the keys that lead to it.
struct LabelledWalk {
  var leaf: (SnapshotValue, _ labels: [String]) -> SnapshotValue
  var key: (Template, _ labels: [String]) -> Template = { key, _ in key }

  func apply(to value: SnapshotValue, labels: [String]) -> SnapshotValue {
    switch value {
    case .envelope(let envelope, let contents):
      return .envelope(envelope, apply(to: contents, labels: labels))
    case .array(let elements):
      // One by one, the bytes of a key look like small counts.
      let labels = Self.isByteList(elements) ? ["secret"] : labels
      return .array(elements.map { apply(to: $0, labels: labels) })
    case .dictionary where Self.reference(value) != nil: return value
    case .dictionary(let members):
      let isArchive = value["$archiver"] != nil && value["$top"] != nil
      return .dictionary(
        members.map { member in
          let name = member.key.notation
          if isArchive, name == "$archiver", member.value == .text(Template("NSKeyedArchiver")) {
            return member
          }
          if isArchive, name == "$objects", case .array(let objects) = member.value {
            let top = value["$top"] ?? .dictionary([])
            return .init(
              key: member.key, value: .array(apply(toArchived: objects, top: top, labels: labels)))
          }
          return .init(
            key: key(member.key, labels),
            value: apply(to: member.value, labels: Self.extending(labels, name)))
        })
    default: return leaf(value, labels)
    }
  }

  /// A keyed archive is a flat list, so an object's labels come from the references to it.
  private func apply(toArchived objects: [SnapshotValue], top: SnapshotValue, labels: [String])
    -> [SnapshotValue]
  {
    var paths: [Int: [String]] = [:]
    var keyPaths: [Int: [String]] = [:]
    var queue = [(object: top, labels: labels)][...]
    func reach(_ value: SnapshotValue, _ labels: [String]) {
      for element in [value] + value.elements {
        guard let index = Self.reference(element), objects.indices.contains(index),
          paths[index] == nil
        else { continue }
        // A chain of objects can be as long as the archive.
        paths[index] = labels.count > 12 ? Array(labels.prefix(4) + labels.suffix(8)) : labels
        queue.append((objects[index], paths[index] ?? []))
      }
    }
    while let (object, labels) = queue.popFirst() {
      for (name, value) in zip(
        object["NS.keys"]?.elements ?? [], object["NS.objects"]?.elements ?? [])
      {
        guard let index = Self.reference(name), objects.indices.contains(index),
          let text = objects[index].template
        else { continue }
        keyPaths[index] = labels
        reach(value, labels + [text.notation])
      }
      for member in object.members {
        reach(member.value, Self.extending(labels, member.key.notation))
      }
    }
    return objects.enumerated().map { index, object in
      if let labels = keyPaths[index], let name = object.template {
        return object.holding(key(name, labels))
      }
      let isClass =
        object["$classname"] != nil
        && object.members.allSatisfy { $0.key.notation.hasPrefix("$class") }
      return isClass || object == .text(Template("$null"))
        ? object : apply(to: object, labels: paths[index] ?? labels)
    }
  }

  private static func isByteList(_ elements: [SnapshotValue]) -> Bool {
    elements.count >= 8
      && elements.allSatisfy {
        if case .scalar(.integer(-128...255)) = $0 { true } else { false }
      }
  }

  /// The keys that Foundation's own classes archive under say nothing about the value.
  private static func extending(_ labels: [String], _ key: String) -> [String] {
    key.hasPrefix("NS.") || key == "root" ? labels : labels + [key]
  }

  private static func reference(_ value: SnapshotValue) -> Int? {
    if case .scalar(.uid(let index)) = value { return Int(exactly: index) }
    guard value.members.count == 1, case .scalar(.integer(let index)) = value["CF$UID"] else {
      return nil
    }
    return Int(exactly: index)
  }
}
