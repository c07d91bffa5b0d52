import Basics
import Declarations
import OSSupport

extension AppCode {
  /// These sites and its Objective-C, for a ledger that has no need to run them.
  func asUnchanged(_ sites: [Access]) -> [SiteReview.Unrun] {
    let own = sites.map { ($0.holder.title, $0.position) }
    let foreign = sources.foreignKeychainFiles.map { ($0.name, SourcePosition(file: $0.path)) }
    return (own + foreign).map {
      SiteReview.Unrun(subject: $0, position: $1, doubt: nil, fingerprint: 0)
    }
  }
}

extension ForeignFile {
  var name: String { Paths.components(of: path).last ?? path }
}
