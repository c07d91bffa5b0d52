import Declarations
import SyntaxFacts

// Which users come to a screen, as far as the code that makes it tells.
extension StorageCode {
  /// What shows its closure's views only after a tap.
  private static let presenters: Set<String> = [
    "NavigationLink", "navigationDestination", "sheet", "fullScreenCover", "popover", "Button",
  ]

  /// Whether every way to it takes a tap, or a condition that holds for only some users.
  package func isShownToSome(_ screen: String, through outer: Set<String> = []) -> Bool {
    let makers = resolver.constructions(of: screen)
    return !makers.isEmpty && !outer.contains(screen)
      && makers.allSatisfy { entity, mention in
        if entity.hasAttribute("IBAction")
          || !Self.presenters.isDisjoint(with: mention.closureTakers.map(\.link.name))
        {
          return true
        }
        let branches = mention.enclosing.filter { $0.blocks.contains { $0.kind == .branch } }
        if branches.flatMap(\.references).contains(where: { differsByUser($0, in: entity) }) {
          return true
        }
        return entity.owner.map {
          catalog.descendsFromUI($0) && isShownToSome($0, through: outer.union([screen]))
        } == true
      }
  }

  /// Whether a declaration is a screen's, or that of another which only that screen makes.
  package func isPart(_ entity: Entity, of screen: String, depth: Int = 3) -> Bool {
    guard let owner = entity.owner, owner != screen else { return entity.owner != nil }
    let makers = resolver.constructions(of: owner).map(\.entity)
    return depth > 0 && !makers.isEmpty
      && makers.allSatisfy { isPart($0, of: screen, depth: depth - 1) }
  }

  /// State that starts as a literal, such as a splash screen's `isReady`, is the same for everyone.
  private func differsByUser(_ chain: NameChain, in entity: Entity) -> Bool {
    guard let value = resolver.resolve(chain, in: entity).last?.targets.first,
      value.kind != .enumCase
    else {
      return !plain.effects(of: chain, in: entity).isEmpty
    }
    let isSetAtStart = catalog.members(ofType: value.owner ?? "").contains { member in
      member.kind == .initializer && member.mentionedNames.contains(value.name)
    }
    return !value.has(.isStored) || value.detail.values.isEmpty || isSetAtStart
      || !plain.uses(in: value).isEmpty
      || graph.contains(value)
  }
}
