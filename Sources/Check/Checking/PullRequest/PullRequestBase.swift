import Apps
import Basics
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
    let read = try Parallel.map([checked, base]) { [reader] in try? reader.readAlone($0) }
    defer { withExtendedLifetime(read) {} }
    guard let new = read[0], let old = read[1],
      new.fingerprints.everything == old.fingerprints.everything
    else { return nil }
    var ledger = Ledger()
    for site in new.sitesAsUnchanged { ledger.add(site, baseline: ref) }
    // Where no site is seen, as when a library is absent, no change to one would be seen either.
    return ledger.entries.isEmpty ? nil : ledger
  }

  func verdict(by judge: (CheckedApp) throws -> AppVerdict) throws -> Result<AppVerdict, NoVerdict>
  {
    do {
      return .success(try judge(app.get()))
    } catch let reason as NoVerdict {
      return .failure(reason)
    } catch let mistake as InputError {
      return .failure(NoVerdict(mistake.message))
    }
  }

  private static func unknown(_ ref: String) -> InputError {
    InputError(
      "--since takes a tag, a branch, a commit or a folder, and '\(ref)' is none of those here",
      help: "a shallow clone lacks the base until it is fetched")
  }
}

extension AppCode {
  /// Each of its sites, for a ledger that has no need to run them.
  var sitesAsUnchanged: [SiteReview.Unrun] {
    let own = storage.sites.map { ($0.holder.title, $0.position) }
    let foreign = sources.foreignKeychainFiles.map {
      (Paths.components(of: $0.path).last ?? $0.path, SourcePosition(file: $0.path))
    }
    return (own + foreign).map {
      SiteReview.Unrun(subject: $0, position: $1, doubt: nil, fingerprint: 0)
    }
  }
}
