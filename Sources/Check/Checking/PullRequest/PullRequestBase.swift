import Apps
import Basics
import Drill
import OSSupport

/// The app as it is at the ref that `--since` names.
struct PullRequestBase {
  let ref: String
  /// A base that lacks the app, or cannot be read, excuses nothing.
  private let app: Result<CheckedApp, NoVerdict>
  private let reader: VersionReader

  init(_ ref: String, of checked: CheckedApp, reader: VersionReader) throws {
    self.ref = ref
    self.reader = reader
    let environment = reader.host.environment
    let search: BaselineSearch
    do {
      search = try BaselineSearch(
        for: checked, named: [ref], releases: 1, fetches: reader.options.fetches,
        environment: environment)
    } catch is InputError {
      throw Self.unknown(ref)
    }
    switch search {
    case .found(let found):
      var base = try checked.version(at: found[0], environment: environment)
      (base.spec.version, base.spec.buildNumber) = (checked.spec.version, checked.spec.buildNumber)
      app = .success(base)
    case .declined: throw Self.unknown(ref)
    case .unreadable(let reason, _): app = .failure(NoVerdict(reason))
    }
  }

  /// Every site as `unchanged`, if all that decides what is stored is as in the base. Nothing is compiled.
  func ledger(ifUntouchedBy checked: CheckedApp) throws -> Ledger? {
    guard case .success(let base) = app, base.client == checked.client else { return nil }
    let read = [checked, base].map { try? reader.readAlone($0) }
    defer { withExtendedLifetime(read) {} }
    guard let new = read[0], new.releaseFingerprint == read[1]?.releaseFingerprint else {
      return nil
    }
    var ledger = Ledger()
    for site in new.asUnchanged(new.storage.sites) { ledger.add(site, baseline: ref) }
    for own in new.extensions {
      for site in own.sitesAsUnchanged { ledger.add(own.naming(site), baseline: ref) }
    }
    // Where no site is seen, as when a library is absent, no change to one would be seen either.
    return ledger.entries.isEmpty ? nil : ledger
  }

  func verdict(by judge: (CheckedApp) throws -> AppVerdict) throws -> Result<AppVerdict, NoVerdict>
  {
    do {
      return try NoVerdict.catching { try judge(app.get()) }
    } catch let request as StopRequest {
      return .failure(NoVerdict("its check stopped at \(request.phrase)"))
    }
  }

  private static func unknown(_ ref: String) -> InputError {
    InputError(
      "--since takes a tag, a branch, a commit or a folder, and '\(ref)' is none of those here",
      help: "a shallow clone lacks the base until it is fetched")
  }
}
