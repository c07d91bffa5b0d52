import Declarations
import SyntaxFacts

// What runs when the user leaves the app, where that changes the keychain.
extension LaunchWriter {
  private static let notifications: Set<String> = [
    "willResignActiveNotification", "didEnterBackgroundNotification", "willTerminateNotification",
  ]

  package var departures: [Probe] {
    code.isLibrary ? [] : delegateCalls + [posting].compactMap(\.self) + phaseChanges
  }

  private var delegateCalls: [Probe] {
    let events = ["WillResignActive", "DidEnterBackground"]
    let ofApp = (events + ["WillEnterForeground", "WillTerminate"]).map {
      ("application\($0)(_:)", "UIApplication.shared")
    }
    let ofScene = (events + ["DidDisconnect"]).map { ("scene\($0)(_:)", Self.scene) }
    // An app with scenes is told only that it ends.
    let all =
      calls(types.sceneDelegate == nil ? ofApp : ofApp.suffix(1), of: types.delegate, kind: .screen)
      + calls(ofScene, of: types.sceneDelegate, kind: .screen)
    return all.filter { graph.effects(of: $0.entity).overlaps(.changesKeychain) }
  }

  private var posting: Probe? {
    let observers = graph.entities.filter { !$0.file.words.isDisjoint(with: Self.notifications) }
    guard !code.isLarge,
      let entity = observers.first(where: { graph.effects(of: $0).overlaps(.changesKeychain) })
    else { return nil }
    return Probe(
      key: "leave", kind: .screen, entity: entity, accesses: [], call: "KeydrillLifeCycle.leave()",
      outcome: .nothing)
  }

  /// Each call with which a view answers a change of `scenePhase`, or one of those notifications.
  private var phaseChanges: [Probe] {
    let views = graph.entities.filter(\.isView)
    return views.flatMap(graph.accesses(in:)).filter { $0.effects.overlaps(.changesKeychain) }
      .compactMap(phaseChange(making:))
  }

  private func phaseChange(making access: Access) -> Probe? {
    let view = access.caller
    guard let mention = access.mention, let action = phaseAction(around: mention, in: view) else {
      return nil
    }
    let prelude = catalog.types[view.owner ?? ""]?.first.flatMap(kept)
    let scope = ExpressionWriter.Scope(
      entity: view, region: mention.statement.range, receiver: prelude.map { _ in "receiver" },
      mayInvent: false)
    let text =
      mention.statement.blocks.isEmpty ? writer.lift(mention.statement.range, in: scope) : nil
    let probe = Probe(
      key: view.title + " " + view.file.text(of: access.range), kind: .screen, entity: view,
      accesses: [access],
      prelude: text?.contains("receiver") == true ? [prelude].compactMap(\.self) : [],
      call: Probe.call(running: text ?? Self.unliftable),
      outcome: .nothing)
    // Every user comes to each phase, and only some meet any other condition.
    let tested = view.conditions(around: mention).filter { action.contains($0.range.lowerBound) }
      .flatMap(\.references)
    probe.isConditional = tested.contains { chain in
      chain.root == .name && chain.links.first.map { phases(of: view).contains($0.name) } != true
    }
    return probe
  }

  /// The closure of an `onChange` or an `onReceive` that a mention is in, if that follows the app's phase.
  private func phaseAction(around mention: Mention, in view: Entity) -> Range<Int>? {
    let signs = Self.notifications.union(phases(of: view))
    return mention.closureTakers.first { link, span in
      guard ["onChange", "onReceive"].contains(link.name), let subject = span.arguments.first else {
        return false
      }
      let names = view.mentions(in: subject).flatMap(\.chain.links).map(\.name)
      return !signs.isDisjoint(with: names)

    }?.span.arguments.last
  }

  /// The names under which a view has `scenePhase`.
  private func phases(of view: Entity) -> [String] {
    catalog.members(ofType: view.owner ?? "").filter {
      $0.hasAttribute("Environment") && $0.file.text(of: $0.range).contains("scenePhase")
    }.map(\.name)
  }
}
