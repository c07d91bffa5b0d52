import Foundation
import SyntaxFacts

/// Finds calls of keychain code that has no Swift source here: an absent library, or Objective-C.
struct ForeignKeychainCode {
  /// How such libraries name their types. A name can only add a call to those that are found.
  private static let words: [String] = ["keychain", "valet", "locksmith", "strongbox"]

  private let resolver: Resolver
  private let types: Set<String>

  init(_ resolver: Resolver, types: Set<String>) {
    self.resolver = resolver
    self.types = types
  }

  static func isKeychainName(_ name: String) -> Bool {
    name.utf8.count >= 5 && words.contains(where: name.lowercased().contains)
  }

  func isNamed(in file: CatalogFile) -> Bool {
    file.namesKeychain || !file.words.isDisjoint(with: types)
  }

  var calls: [(entity: Entity, mention: Mention, linkIndex: Int)] {
    let files = resolver.catalog.files.filter { !$0.file.isDependency && isNamed(in: $0.file) }
    CatalogFile.load(files.map(\.file))
    return files.flatMap(\.entities).flatMap(\.leaves).flatMap { entity in
      entity.mentions.compactMap { mention in
        // A stored property's value may be a keychain that a builder gives, which is no use of it.
        guard !entity.has(.isStored) || !Self.isKeychainName(entity.name) else { return nil }
        let steps = resolver.resolve(mention.chain, in: entity)
        return callIndex(in: mention.chain, steps: steps).map { (entity, mention, $0) }
      }
    }
  }

  /// The link that uses such a type. To make an instance, or to pass one on, is no use of it.
  func callIndex(in chain: NameChain, steps: [ResolvedLink]) -> Int? {
    guard chain.use != .type, chain.use != .cast, let last = steps.last, last.targets.isEmpty else {
      return nil
    }
    guard case .foreign(let type) = last.receiver, type.first?.isUppercase == true,
      types.contains(type) || Self.isKeychainName(type), !type.hasSuffix("Error")
    else { return isCallOfUntypedKeychain(last, in: chain) ? last.index : nil }
    let isCalled = last.link.labels != nil || last.link.name == "subscript"
    return isCalled || types.contains(type) ? last.index : nil
  }

  /// As in `container.keychain().get("token")`, where nothing says what the receiver is.
  private func isCallOfUntypedKeychain(_ step: ResolvedLink, in chain: NameChain) -> Bool {
    guard step.index > 0, let labels = step.link.labels, !labels.isEmpty, !labels.contains("{"),
      Self.isKeychainName(chain.links[step.index - 1].name),
      !KnownNames.standardMethods.contains(step.link.name)
    else { return false }
    switch step.receiver {
    case .foreign(let type):
      return !KnownNames.standard.contains(type)
        && chain.links[step.index - 1].name.first?.isLowercase == true
    case .unknown: return true
    case .own, .scope: return false
    }
  }
}
