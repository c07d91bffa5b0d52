import Declarations
import SyntaxFacts

// An app may make one type of store in several places, each with a service of its own.
extension ExpressionWriter {
  /// An instance, as one path through the app makes it.
  struct MadeInstance {
    let text: String
    /// The same in two versions that make it in the same way.
    let path: String
  }

  private static let mostPaths: Int = 24
  private static let mostMade: Int = 6

  /// Those that come through a changed maker, where the app makes more than one.
  func remadeInstances(of type: String) -> [MadeInstance] {
    guard !code.changedMakers.isEmpty else { return [] }
    let paths = resolver.constructions(of: type).flatMap { entity, mention in
      let calls =
        entity.kind == .function && !entity.detail.parameters.isEmpty
        ? resolver.calls(of: entity) : []
      let callers: [(entity: Entity, mention: Mention)?] = calls.isEmpty ? [nil] : calls
      return callers.map { (entity: entity, mention: mention, call: $0) }
    }
    guard paths.count > 1 else { return [] }
    let made = paths.prefix(Self.mostPaths).compactMap { entity, mention, call -> MadeInstance? in
      let titles = [call?.entity.title, entity.title].compactMap(\.self)
      guard let maker = titles.first(where: code.changedMakers.contains) else { return nil }
      refuel()
      chosenCall = call.map { (entity, $0.entity, $0.mention) }
      defer { chosenCall = nil }
      guard let text = lift(construction: mention, of: type, in: entity, depth: 0) else {
        return nil
      }
      // What a store is made with is a setting, and no secret. With other settings made up, it is another.
      return MadeInstance(
        text: Hole.fill(text) { $0.debugDescription },
        path: ([maker] + [call?.entity.title].compactMap(\.self) + Hole.names(in: text)).joined(
          separator: " "))
    }
    return Array(made.distinct { [$0.text, $0.path] }.prefix(Self.mostMade))
  }
}
