import AppleFormats
import Basics
import Foundation
import OSSupport
import Snapshots
import SourceIndex

package struct AuditResult: Sendable {
  /// In order of file and line, waived ones included.
  package var findings: [AuditFinding] = []
  package var keys: [SensitiveKey] = []
  /// What could not be read. An audit with any of these does not pass.
  package var errors: [InputError] = []
  package var fileCount: Int = 0
  /// Tests, dependencies and build products: folders, and single files.
  package var skipped: [String] = []
  /// Source files that no target of their Xcode project compiles.
  package var unused: [String] = []
  /// What else was not audited.
  package var notes: [String] = []
  /// Nil unless scenarios were given.
  package var coverage: [KeyCoverage]?
}

/// Reads files of every kind that the audit knows, and runs the rules over them.
package struct Auditor {
  private var sources: [IndexedFile] = []
  private var libraries: [IndexedFile] = []
  private var harvest: Harvest = Harvest()
  private var waivers: [Waiver] = []
  private var result: AuditResult = AuditResult()

  private static let sourceEndings: Set<String> = ["swift", "m", "mm", "h", "pch"]

  package init(_ found: ProjectFiles) {
    result.errors = found.errors
    result.skipped = found.skipped.sorted()
    result.unused = found.unused
    result.notes = UnreadCode.notes(files: found.files.map(\.path), roots: found.roots)
    for file in found.files {
      do {
        guard try read(file.path, isNamed: file.isNamed) else { continue }
        let mayBeTest = !file.isNamed && !found.wanted.contains(file.path)
        if mayBeTest, let source = sources.last, source.path == file.path, source.importsTestLibrary
        {
          result.skipped.append(sources.removeLast().path)
        } else {
          result.fileCount += 1
        }
      } catch {
        result.errors.append(error)
      }
    }
  }

  package init(sources: [IndexedFile], libraries: [IndexedFile] = []) {
    self.sources = sources
    self.libraries = libraries
    result.fileCount = sources.count
  }

  /// Reads the dependencies of the projects at `roots`, so that calls into them are followed.
  package mutating func readLibraries(
    at roots: [String], cacheFolder: String, environment: [String: String]
  ) {
    let found = KeychainLibraries(
      usedBy: sources, in: roots, cacheFolder: cacheFolder, environment: environment)
    libraries = found.files
    result.notes += found.notes
  }

  package func audit() -> AuditResult {
    let project = Project(sources)
    var all = harvest
    all.add(DefaultsScanner(project: project).harvest)
    all.findings += KeychainScanner(project: project).findings
    all.findings += ReplacementScanner(own: project, libraries: libraries).findings
    all.findings += sources.flatMap { LiteralScanner(file: $0).findings }
    var findings = Array(Set(all.findings))
    for waiver in waivers + sources.flatMap(Waiver.all) { waiver.apply(to: &findings) }
    var result = result
    result.findings = findings.sorted {
      ($0.file, $0.line, $0.rule.id, $0.key, $0.message) < (
        $1.file, $1.line, $1.rule.id, $1.key, $1.message
      )
    }
    result.keys = all.keys.sorted { ($0.name, $0.file, $0.line) < ($1.name, $1.file, $1.line) }
    return result
  }

  /// False for a file of no interest.
  private mutating func read(_ path: String, isNamed: Bool) throws(InputError) -> Bool {
    let ending = String(
      decoding: path.utf8.reversed().prefix { $0 != UInt8(ascii: ".") }.reversed(), as: UTF8.self
    ).lowercased()
    if Self.sourceEndings.contains(ending) {
      sources.append(IndexedFile(path: path, text: try ProjectFiles.sourceText(at: path)))
    } else if ending == "xcconfig" {
      let text = try ProjectFiles.sourceText(at: path)
      harvest.findings += BuildSettingsScanner.findings(in: text, path: path)
      waivers += Waiver.all(inText: text, path: path)
    } else if ending == "yaml" || ending == "yml" {
      return try readSnapshot(path, isNamed: isNamed)
    } else if ending == "plist" || isNamed {
      try readPlist(path, isNamed: isNamed, mayBeAnything: ending != "plist")
    } else {
      return false
    }
    return true
  }

  private mutating func readSnapshot(_ path: String, isNamed: Bool) throws(InputError) -> Bool {
    let text = try ProjectFiles.sourceText(at: path)
    guard Snapshot.isSnapshot(text) else {
      if isNamed { throw Self.unknownKind(path) }
      return false
    }
    harvest.add(try SnapshotScanner.harvest(text, path: path))
    waivers += Waiver.all(inText: text, path: path)
    return true
  }

  private mutating func readPlist(_ path: String, isNamed: Bool, mayBeAnything: Bool)
    throws(InputError)
  {
    let data = Data(try TextFile.bytes(of: path, limit: InputFile.documentLimit))
    if mayBeAnything, PropertyList.format(of: data) == nil { throw Self.unknownKind(path) }
    // Projects keep blank ones for targets that are gone, and those hold nothing.
    guard isNamed || !data.allSatisfy({ $0 <= UInt8(ascii: " ") }) else { return }
    let list = try Malformed.blaming(path) { try PropertyList(Self.withoutDirectives(data)) }
    let parts = Paths.components(of: Paths.absolute(path))
    let name = parts.last ?? ""
    // Firebase's own documentation calls the key in this file public.
    guard !name.contains("GoogleService-Info") else { return }
    let isInfo =
      name.hasSuffix("Info.plist")
      || list.root.dictionary?.keys.contains { $0.hasPrefix("CFBundle") } == true
    let isNamedLikeDomain = name.count { $0 == "." } >= 2
    let holdsPreferences =
      parts.dropLast().last == "Preferences" || (!isInfo && (isNamed || isNamedLikeDomain))
    let domain: SensitiveKey.Domain =
      name.hasPrefix("group.") ? .suite(String(name.dropLast(".plist".count))) : .unknown
    let scanner = PlistScanner(path: path, holdsPreferences: holdsPreferences)
    harvest.add(scanner.harvest(list.root, lines: list.keyLines, domain: domain))
    if list.format != .binary, let text = try? ProjectFiles.sourceText(at: path) {
      waivers += Waiver.all(inText: text, path: path)
    }
  }

  /// Xcode can run Info.plist through the C preprocessor. Every branch is read, on its own lines.
  private static func withoutDirectives(_ data: Data) -> Data {
    guard PropertyList.format(of: data) == .xml else { return data }
    let lines = data.split(separator: 0x0A, omittingEmptySubsequences: false).map { line in
      let text = line.drop { $0 == 0x20 || $0 == 0x09 }
      let directives = ["#if", "#el", "#endif", "#define", "#include", "#import"]
      return directives.contains { text.starts(with: $0.utf8) } ? Data() : line
    }
    return Data(lines.joined(separator: [0x0A]))
  }

  private static func unknownKind(_ path: String) -> InputError {
    InputError(
      "the audit cannot read this kind of file", at: SourcePosition(file: path),
      help: "give it Swift, Objective-C, property lists, xcconfig files, snapshots or folders")
  }
}
