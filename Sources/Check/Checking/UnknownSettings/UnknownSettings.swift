import Apps
import Basics
import Declarations
import OSSupport
import Probes
import Projects
import Scenarios
import Wire

/// What a version's storage code takes from an xcconfig file that is not there.
///
/// Such a condition is compiled as off, and such a setting has a stand-in for its value. That says
/// nothing about the real build, unless the version that it is compared with has the very same.
struct UnknownSettings {
  struct Part {
    /// `#if NAME`, or a key of Info.plist.
    let subject: String
    let position: SourcePosition
    let hash: UInt64
  }

  let parts: [Part]
  private let absentFile: String?

  var hash: UInt64 { parts.map(\.hash).reduce(0, &+) }

  init(_ code: AppCode) {
    absentFile = code.app.absentSettingsFiles.first?.value
    guard absentFile != nil else {
      parts = []
      return
    }
    let basis = code.storageBasis.union(code.launchChanges.map(\.caller))
    parts = Self.conditions(in: code, basis: basis) + Self.values(in: code, basis: basis)
  }

  /// Those that only one of the two versions has, each as a site that is not judged.
  func differences(from old: UnknownSettings) -> [SiteReview.Unrun] {
    let (now, before) = (Set(parts.map(\.hash)), Set(old.parts.map(\.hash)))
    let added = parts.filter { !before.contains($0.hash) }.map { ($0, absentFile) }
    let removed = old.parts.filter { !now.contains($0.hash) }.map { ($0, old.absentFile) }
    return (added + removed).map { part, file in
      let doubt = """
        storage code that depends on it has changed, and \(file ?? "") may set it and is not there
        help: put that file in place, with the values of a release build
        """
      return SiteReview.Unrun(
        subject: part.subject, position: part.position, doubt: doubt, fingerprint: hash &+ old.hash)
    }
  }

  private static func values(in code: AppCode, basis: Set<Entity>) -> [Part] {
    let literals = Set(basis.flatMap { $0.file.literals(in: $0.range) })
    return code.app.spec.info.sorted { $0.key < $1.key }.compactMap { key, value in
      guard literals.contains(key), let text = value.bytes?.exposedText,
        text.contains(XcodeTarget.unresolvedPrefix)
      else { return nil }
      return Part(
        subject: key, position: code.app.absentSettingsFiles[0].position,
        hash: StableHash.of("\(key)=\(text)".utf8))
    }
  }

  private static func conditions(in code: AppCode, basis: Set<Entity>) -> [Part] {
    let files = code.storage.catalog.files.map(\.file).filter {
      !$0.isDependency && $0.source.text.contains("#if")
    }
    return files.flatMap { file in
      ConditionalBlock.all(in: file.source.text).compactMap { block -> Part? in
        guard let flag = block.flags.first(where: { !file.options.defines.contains($0) }) else {
          return nil
        }
        let named = entities(named: block.words, in: file, of: code)
        let own = basis.filter { $0.file === file && !$0.isNominal }
        let isInStorageCode = own.contains { $0.range.overlaps(block.bytes) }
        let usesStorage = named.contains(where: code.graph.contains) || block.namesKeychain
        guard isInStorageCode || usesStorage || block.declares(basis, in: file) else { return nil }
        // The branch that is off may be all that uses a constant.
        let used = named.filter { $0.kind != .function || code.graph.contains($0) }
        return Part(
          subject: "#if " + flag,
          position: SourcePosition(file: file.source.path, line: block.line),
          hash: block.hash &+ code.storage.fingerprints.basis(of: used).hash)
      }
    }
  }

  /// Code that is not compiled is not resolved, so these are all that its words may mean.
  private static func entities(named words: Set<String>, in file: CatalogFile, of code: AppCode)
    -> [Entity]
  {
    let catalog = code.storage.catalog
    return words.sorted().flatMap { word in
      let members = catalog.members[word, default: []].filter {
        $0.ownerName.map(file.words.contains) == true
      }
      return (catalog.globals[word, default: []] + members).filter { !$0.isType }
    }
  }
}

extension AppCode {
  /// Why a reader's failure shows nothing: it rests on an unknown that `old` does not have.
  func unknownSetting(behind reader: Probe, since old: AppCode) -> NoVerdict? {
    let differences = unknowns.differences(from: old.unknowns)
    guard !differences.isEmpty else { return nil }
    let basis = storage.fingerprints.basis(of: [reader.entity]).entities
    let files = Set(basis.map { Paths.components(of: $0.file.source.path).last })
    let literals = Set(basis.flatMap { $0.file.literals(in: $0.range) })
    let behind = differences.first {
      files.contains(Paths.components(of: $0.position.file).last) || literals.contains($0.subject)
    }
    return behind.map {
      NoVerdict("its reader rests on '\($0.subject)', which is not known", at: $0.position)
    }
  }
}

extension ConditionalBlock {
  var namesKeychain: Bool {
    words.contains { $0.hasPrefix("SecItem") || $0.lowercased().contains("keychain") }
  }

  /// Whether it has a member, such as a stored field, for a type whose form is stored.
  fileprivate func declares(_ basis: Set<Entity>, in file: CatalogFile) -> Bool {
    basis.contains { type in
      let isInMember = type.members.contains { $0.range.contains(bytes.lowerBound) }
      return type.file === file && type.isNominal && type.range.overlaps(bytes) && !isInMember
    }
  }
}
