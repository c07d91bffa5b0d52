import Apps
import Basics
import Declarations
import Probes
import Scenarios
import Wire

/// What the source of one version of an extension says about secrets. Nothing is compiled for it.
struct ExtensionCode {
  let name: String
  let position: SourcePosition
  let code: Result<AppCode, NoVerdict>
  /// Whether it is a watch app or an App Clip, which is compared and not run.
  let hasOwnKeychain: Bool
  /// Of its storage code that only a watch compiles, which is read here as if for a phone.
  let watchCode: UInt64
  /// Two versions in which this is the same store and read the same.
  let fingerprint: UInt64

  var bundleID: String? { (try? code.get())?.app.client.app }

  var sitesAsUnchanged: [SiteReview.Unrun] {
    let whole = SiteReview.Unrun(subject: name, position: position, doubt: nil, fingerprint: 0)
    return (try? code.get()).map { $0.asUnchanged($0.calledSites) } ?? [whole]
  }

  /// Those of an app's extensions that use a secret, or may.
  static func all(of app: AppCode, reader: VersionReader) throws -> [ExtensionCode] {
    try app.app.extensions().map { try ExtensionCode($0, of: app, reader: reader) }.filter {
      (try? $0.code.get())?.usesSecrets != false || $0.watchCode != 0
    }
  }

  private init(_ target: CheckedApp.Extension, of app: AppCode, reader: VersionReader) throws {
    (name, position, hasOwnKeychain) = (target.name, target.position, target.hasOwnKeychain)
    code = try NoVerdict.catching {
      var program = try target.program.get()
      for (key, version) in app.raisedVersions where program.spec.info[key] != nil {
        program.spec.info[key] = .text(version)
      }
      return AppCode(
        program, id: app.id, sources: try reader.sources(of: program),
        counterparts: app.counterparts, launch: nil)
    }
    guard case .success(let read) = code else {
      (fingerprint, watchCode) = (target.textHash, 0)
      return
    }
    watchCode = hasOwnKeychain ? read.watchCode : 0
    // Shared code is the same in the app and in the extension, which may begin or cease to call it.
    let called = read.calledSites.map(read.fingerprints.whole)
    // What is never run is compared only at its sites, as a large app's unrun code is.
    let rest = hasOwnKeychain ? read.fingerprints.launch : read.fingerprints.everything
    fingerprint = called.reduce(rest &+ read.unknowns.hash &+ watchCode, &+)
  }

  /// Among those of a baseline: the one with its id or its name, or else the only one that is gone.
  func predecessor(among earlier: [ExtensionCode], besides current: [ExtensionCode])
    -> ExtensionCode?
  {
    if let same = earlier.first(where: isSameTarget) { return same }
    let gone = earlier.filter { !current.contains(where: $0.isSameTarget) }
    let added = current.filter { !earlier.contains(where: $0.isSameTarget) }
    return gone.count == 1 && added.count == 1 ? gone[0] : nil
  }

  /// The ledger keeps it apart from the app's site in the same declaration.
  func naming(_ site: SiteReview.Unrun) -> SiteReview.Unrun {
    SiteReview.Unrun(
      subject: site.subject == name ? name : "\(site.subject) in \(name)",
      position: site.position, doubt: site.doubt, fingerprint: site.fingerprint)
  }

  private func isSameTarget(as other: ExtensionCode) -> Bool {
    name == other.name || (bundleID != nil && bundleID == other.bundleID)
  }
}

extension AppCode {
  /// Two versions in which this is the same store the same, in the app and in its extensions.
  var releaseFingerprint: [UInt64] {
    [fingerprints.everything, unknowns.hash] + extensions.map(\.fingerprint).sorted()
  }

  /// An extension compiles much of its app's code that it never calls.
  var calledSites: [Access] { storage.sites.filter { storage.callers.isCalled($0.holder) } }

  /// The hashes of the declarations on the way to storage, or beneath it, that only one version has.
  func changedCode(since old: AppCode) -> Set<UInt64> {
    func hashes(in code: AppCode) -> Set<UInt64> {
      Set(
        code.storageBasis.union(code.launchChanges.map(\.caller)).map(
          code.storage.fingerprints.hash(of:)))
    }
    return hashes(in: self).symmetricDifference(hashes(in: old))
  }

  /// The values in Info.plist that its storage code names.
  var storageSettings: [String: StoredValue] {
    let literals = storageLiterals
    return app.spec.info.filter { literals.contains($0.key) && !$0.key.contains("Version") }
  }

  func isCalled(_ probe: Probe) -> Bool { storage.callers.isCalled(probe.entity) }

  fileprivate var watchCode: UInt64 {
    let basis = Set(storageBasis.map { ObjectIdentifier($0.file) })
    let files = storage.catalog.files.map(\.file).filter { $0.words.contains("watchOS") }
    return files.flatMap { file in
      ConditionalBlock.all(in: file.source.text).filter {
        $0.words.contains("watchOS") && ($0.namesKeychain || basis.contains(ObjectIdentifier(file)))
      }
    }.map(\.hash).reduce(0, &+)
  }

  fileprivate var usesSecrets: Bool {
    !calledSites.isEmpty || !sources.foreignKeychainFiles.isEmpty || !unknowns.parts.isEmpty
  }
}
