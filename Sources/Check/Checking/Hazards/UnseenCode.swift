import Basics
import Declarations
import Probes

/// Code that may use a secret where no call of the keychain can be followed from it.
struct UnseenCode {
  struct Part {
    let subject: String
    let position: SourcePosition
    let hash: UInt64
    let doubt: String
  }

  private static let scriptHosts: [String: String] = [
    "Flutter": "Dart", "React": "JavaScript", "Expo": "JavaScript", "Capacitor": "JavaScript",
    "Cordova": "JavaScript",
  ]

  /// What the baseline relies on, and that must stay as it is.
  private let reliances: [Part]
  /// The calls that may lead to a removal. Only one more of them is a hazard.
  private let unclearCalls: [Part]
  /// Those, and the handlers that plainly remove a secret. One may become the other.
  private let waysToRemove: Int
  /// Nothing shows whether these have changed.
  private let scripts: [Part]

  var hashes: [UInt64] { (reliances + unclearCalls + scripts).map(\.hash) }

  init(_ code: AppCode) {
    reliances = Self.absentStores(in: code) + Self.selectors(in: code)
    unclearCalls = Self.unclearCalls(in: code)
    waysToRemove = unclearCalls.count + code.unsentEvents.handlers.count(where: \.removes)
    scripts = Self.scripts(in: code)
  }

  func doubts(since old: UnseenCode) -> [SiteReview.Unrun] {
    let changed = old.reliances.filter { !reliances.map(\.hash).contains($0.hash) }
      .map { earlier in reliances.first { $0.subject == earlier.subject } ?? earlier }
    let added = unclearCalls.filter { !old.hashes.contains($0.hash) }
    let calls = waysToRemove > old.waysToRemove ? added : []
    return (changed + calls + scripts).map {
      SiteReview.Unrun(
        subject: $0.subject, position: $0.position, doubt: $0.doubt, fingerprint: $0.hash)
    }
  }

  private static func scripts(in code: AppCode) -> [Part] {
    guard !code.storage.isLibrary else { return [] }
    let own = code.storage.catalog.files.map(\.file).filter { !$0.isDependency }
    let found = own.flatMap { file in file.imports.compactMap { scriptHosts[$0] }.map { ($0, file) }
    }
    return found.distinct(by: \.0).map { language, file in
      let doubt = """
        the app runs \(language), which can keep secrets too, and which keydrill does not read
        help: waive it to have the Swift alone judged
        """
      return Part(
        subject: language, position: SourcePosition(file: file.source.path), hash: 0, doubt: doubt)
    }
  }
}
