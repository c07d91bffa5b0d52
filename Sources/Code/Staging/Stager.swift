import SourceLexer
import SyntaxFacts

/// Turns an app's source into text that compiles here as it would for an iPhone.
///
/// What takes a parser to find comes from the syntax reader. The rest goes word by word.
package enum Stager {
  private static let lockNotifications: Set<String> = [
    "protectedDataDidBecomeAvailableNotification", "protectedDataWillBecomeUnavailableNotification",
    "UIApplicationProtectedDataDidBecomeAvailable",
    "UIApplicationProtectedDataWillBecomeUnavailable",
    "applicationProtectedDataDidBecomeAvailable", "applicationProtectedDataWillBecomeUnavailable",
  ]

  private static let dateAttributes: Set<String> = [
    "kSecAttrModificationDate", "kSecAttrCreationDate", "mdat", "cdat",
  ]

  package static func stage(_ file: OutlinedFile, detail: FileDetail, options: StagingOptions)
    -> StagedSource
  {
    var draft = Draft(file, detail: detail, options: options)
    for statement in file.outline.imports { draft.stage(statement) }
    for module in detail.unimportable { draft.noteUnimportable(module) }
    for refusal in detail.refusals { draft.refuse(refusal) }
    for index in draft.source.tokens.indices {
      draft.refuseObjectiveC(at: index)
      draft.refuseTestOfErrorText(at: index)
      draft.closeBypass(at: index)
      draft.noteLifeCycleObserver(at: index)
      draft.noteDarwinObserver(at: index)
      draft.noteImpliedImport(at: index)
      if draft.isDroppedAssert(at: index) { draft.note(.droppedAssert, at: index) }
      let word = draft.source.plainString(at: index) ?? draft.source[index].text
      if lockNotifications.contains(word) { draft.note(.lockObserver, at: index) }
      if dateAttributes.contains(word) { draft.note(.dateObserver, at: index) }
    }
    return draft.staged
  }
}
