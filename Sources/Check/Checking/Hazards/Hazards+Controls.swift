import Declarations

// Controls that lead to the same removals and saves as before, and may now do so by mistake.
extension Hazards {
  var miswirings: [SiteReview.Unrun] {
    let earlier = old.code.unsentEvents.handlers
    let hasLostGuard = new.code.unsentEvents.guardedSaves < old.code.unsentEvents.guardedSaves
    let known = Set(earlier.flatMap(\.risks) + (hasLostGuard ? [] : [.unguardedSave]))
    return new.code.unsentEvents.handlers.compactMap { handler in
      let risk = handler.risks.first { !known.contains($0) }?.phrase
      guard let change = risk ?? swap(of: handler, among: earlier),
        !changesOnlyNewSecrets(handler.access)
      else { return nil }
      let doubt = """
        a control that removes or replaces a secret \(change), and screens are not run
        help: try it on a device, and waive it if no tap takes a secret by mistake
        """
      return hazard(at: handler.access, doubt)
    }
  }

  /// A button may be given new words, but not those that another of the screen's had.
  private func swap(of handler: UnsentEvents.Handler, among earlier: [UnsentEvents.Handler])
    -> String?
  {
    let twins = earlier.filter { $0.key == handler.key }
    let texts = twins.map(\.access.caller).flatMap {
      $0.file.literals(in: $0.range) + $0.mentionedNames
    }
    let taken = Set(texts).subtracting(twins.flatMap(\.titles))
    let isSwapped = handler.removes && handler.titles.contains(where: taken.contains)
    return isSwapped && !handler.offersSignOut ? "now has a title or a name that another had" : nil
  }
}
