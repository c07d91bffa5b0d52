import Basics
import Staging
import SyntaxFacts

/// One declaration, and where it stands in the app. Two are equal only if they are the same object.
package final class Entity {
  package let head: DeclarationHead
  package let file: CatalogFile
  /// The type or extension that it is written in.
  package private(set) weak var parent: Entity?
  package private(set) var members: [Entity] = []
  /// Its dotted name with no module. An extension has its type's.
  package let path: String
  /// The same from one run to the next, while its signature is.
  package let key: UInt64

  /// `ordinal` tells apart declarations that are spelled alike, such as two extensions of one type.
  package init(
    _ head: DeclarationHead, in file: CatalogFile, parent: Entity?, ordinal: Int, path: String
  ) {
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

  package var name: String { head.names.first ?? "" }
  package var kind: DeclarationHead.Kind { head.kind }
  package var range: Range<Int> { head.range }

  /// The dotted name of the type that it is a member of.
  package var owner: String? { parent?.path }

  /// The last part of that name.
  package private(set) lazy var ownerName: String? = owner?.split(separator: ".").last.map(
    String.init)

  /// Whether it declares a type that has members.
  package var isNominal: Bool { head.members != nil && kind != .typeExtension }

  package var isType: Bool { isNominal || kind == .typeAlias || kind == .associatedType }

  package var isOperator: Bool {
    kind == .function && name.first.map { !$0.isLetter && $0 != "_" } == true
  }

  /// Whether each instance of its type holds it.
  package var isInstanceStorage: Bool {
    has(.isStored) && !has(.isStatic) && parent != nil && parent?.kind != .protocolType
  }

  /// Whether it computes a `some` result, as a view's `body` does.
  package var isView: Bool { has(.infersType) && !has(.isStored) }

  /// Whether making an instance of its type runs code of this property's.
  package var runsOnConstruction: Bool {
    isInstanceStorage && !has(.isLazy) && (has(.computesValue) || has(.hasCustomAttribute))
  }

  /// What it gives if it is passed over. Code that is named for storage is never given an answer.
  package var emptyResult: EmptyResult? {
    StorageNames.suggestsStorage(path) ? nil : head.emptyResult
  }

  /// Empty if the file cannot be read, which `Catalog.failure` then says.
  package var detail: DeclarationDetail {
    file.staged?.detail.declarations[range.lowerBound] ?? DeclarationDetail()
  }

  /// The statements of its bodies and values, at every depth.
  package var statements: [Statement] {
    detail.values.flatMap(\.withNested) + detail.bodies.flatMap(\.allStatements)
  }

  /// Every chain of names in its bodies and values.
  package private(set) lazy var mentions: [Mention] =
    (detail.values + detail.bodies.flatMap(\.statements)).flatMap { Mention.all(in: $0) }

  /// Where each local that its code uses is declared.
  private(set) lazy var usedLocals: Set<Int> = Set(mentions.compactMap(\.chain.declaredAt))

  package private(set) lazy var mentionedNames: Set<String> = Set(
    mentions.flatMap(\.chain.links).map(\.name))

  package func has(_ trait: DeclarationHead.Traits) -> Bool { head.traits.contains(trait) }

  /// Whether a call with these labels could mean this declaration. Nil is a use that is no call.
  package func accepts(_ labels: [String]?) -> Bool {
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
  package static func == (left: Entity, right: Entity) -> Bool { left === right }

  package func hash(into hasher: inout Hasher) { hasher.combine(key) }
}
