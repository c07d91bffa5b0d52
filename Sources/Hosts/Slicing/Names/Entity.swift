import Basics
import Staging
import SyntaxFacts

/// One declaration, and where it stands in the app. Two are equal only if they are the same object.
final class Entity {
  let head: DeclarationHead
  let file: CatalogFile
  /// The type or extension that it is written in.
  private(set) weak var parent: Entity?
  private(set) var members: [Entity] = []
  /// Its dotted name with no module. An extension has its type's.
  let path: String
  /// The same from one run to the next, while its signature is.
  let key: UInt64

  /// `ordinal` tells apart declarations that are spelled alike, such as two extensions of one type.
  init(_ head: DeclarationHead, in file: CatalogFile, parent: Entity?, ordinal: Int, path: String) {
    self.head = head
    self.file = file
    self.parent = parent
    self.path = path
    var hash = StableHash()
    hash.add(parent?.key ?? file.key)
    hash.add(head.signatureHash)
    hash.add(UInt64(ordinal))
    key = hash.value
    var counts: [UInt64: Int] = [:]
    members = (head.members ?? []).map { member in
      counts[member.signatureHash, default: 0] += 1
      return Entity(
        member, in: file, parent: self, ordinal: counts[member.signatureHash, default: 0],
        path: path + "." + (member.names.first ?? ""))
    }
  }

  var name: String { head.names.first ?? "" }
  var kind: DeclarationHead.Kind { head.kind }
  var range: Range<Int> { head.range }

  /// The dotted name of the type that it is a member of.
  var owner: String? { parent?.path }

  /// Whether it declares a type that has members.
  var isNominal: Bool { head.members != nil && kind != .typeExtension }

  var isType: Bool { isNominal || kind == .typeAlias || kind == .associatedType }

  var isOperator: Bool {
    kind == .function && name.first.map { !$0.isLetter && $0 != "_" } == true
  }

  /// Whether each instance of its type holds it.
  var isInstanceStorage: Bool {
    has(.isStored) && !has(.isStatic) && parent != nil && parent?.kind != .protocolType
  }

  /// Whether making an instance of its type runs code of this property's.
  var runsOnConstruction: Bool {
    isInstanceStorage && !has(.isLazy) && (has(.computesValue) || has(.hasCustomAttribute))
  }

  /// What it gives if it is passed over. Code that is named for storage is never given an answer.
  var emptyResult: EmptyResult? { StorageNames.suggestsStorage(path) ? nil : head.emptyResult }

  /// Empty if the file cannot be read, which `Catalog.failure` then says.
  var detail: DeclarationDetail {
    file.staged?.detail.declarations[range.lowerBound] ?? DeclarationDetail()
  }

  /// The statements of its bodies and values, at every depth.
  var statements: [Statement] {
    detail.values.flatMap(\.withNested) + detail.bodies.flatMap(\.allStatements)
  }

  func has(_ trait: DeclarationHead.Traits) -> Bool { head.traits.contains(trait) }

  /// Whether a call with these labels could mean this declaration. Nil is a use that is no call.
  func accepts(_ labels: [String]?) -> Bool {
    guard let labels, let parameters = head.parameters else { return true }
    var rest = parameters[...]
    var mayRepeat = false
    for label in labels where label != "{" {
      if let index = rest.firstIndex(where: { $0.label == label }),
        rest[..<index].allSatisfy(\.isOptional)
      {
        mayRepeat = rest[index].isOptional
        rest = rest[(index + 1)...]
      } else if label != "_" || !mayRepeat {
        return false
      }
    }
    return rest.count { !$0.isOptional } <= labels.count { $0 == "{" }
  }
}

extension Entity: Hashable {
  static func == (left: Entity, right: Entity) -> Bool { left === right }

  func hash(into hasher: inout Hasher) { hasher.combine(key) }
}
