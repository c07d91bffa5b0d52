import Foundation
import OSSupport

/// Compiler output by the hash of its input. Any number of runs may share one.
///
/// An entry appears whole, by a rename, and lists the digest of each of its files, so that a
/// damaged one is made again.
struct BuildCache: Sendable {
  private static let listName: String = "contents"
  private static let recordSuffix: String = ".record"
  private static let digestLength: Int = 64
  /// Where an installed keydrill has the drop-in and the parser compiled.
  private static let installedEntries: String? = Bundle.main.executablePath.flatMap(Paths.resolved)
    .map { Paths.join(Paths.parent(of: $0), "../share/keydrill/builds") }

  let entries: String
  /// Entries that are copied in, in place of being made.
  private let precompiled: String?
  /// Holds the entries when the cache's own folder cannot be written.
  private let substitute: TemporaryFolder?

  init(folder: String, precompiled: String? = installedEntries) throws {
    self.precompiled = precompiled
    let wanted = folder + "/builds"
    try? FileManager.default.createDirectory(
      atPath: wanted, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
    substitute = Paths.isFolder(wanted) && access(wanted, W_OK) == 0 ? nil : try TemporaryFolder()
    entries = substitute?.path ?? Paths.resolved(wanted) ?? wanted
  }

  /// Where an entry is, or will be.
  func folder(for key: String) -> String { entries + "/" + key }

  /// For a compiler's own cache of modules. Those hold their path, so a cache that has been moved gets new ones.
  func moduleFolder(for compiler: String) -> String {
    folder(for: Unit.key(of: [compiler, entries]))
  }

  func has(_ key: String) -> Bool {
    let folder = folder(for: key)
    guard Self.files(ofWholeEntry: folder) != nil else { return false }
    utimes(folder, nil)
    return true
  }

  /// The folder of an entry. If need be, `make` fills an empty folder and names the files to keep.
  func entry(_ key: String, make: (String) throws -> [String]) throws -> String {
    let folder = folder(for: key)
    if has(key) { return folder }
    let lock = try Descriptor(opening: folder + ".lock", flags: O_RDWR | O_CREAT)
    defer { withExtendedLifetime(lock) {} }
    while flock(lock.number, LOCK_EX) != 0 && errno == EINTR {}
    if has(key) { return folder }

    let scratch = try TemporaryFolder(in: entries)
    defer { scratch.remove() }
    let kept = try (copyPrecompiled(key, to: scratch.path) ?? make(scratch.path)).sorted()
    for name in Paths.names(in: scratch.path) where !kept.contains(name) {
      try? FileManager.default.removeItem(atPath: scratch.path + "/" + name)
    }
    let list = try Self.list(kept, in: scratch.path)
    try AtomicFile.write(Data(list.utf8), to: scratch.path + "/" + Self.listName)
    try? FileManager.default.removeItem(atPath: folder)
    guard rename(scratch.path, folder) == 0 else { throw SystemError("write to \(entries)") }
    return folder
  }

  /// A small value that is one file, or nil if there is none or it is damaged.
  func record(_ key: String) -> Data? {
    let path = folder(for: key) + Self.recordSuffix
    guard let stored = FileManager.default.contents(atPath: path) else { return nil }
    let value = Data(stored.dropFirst(Self.digestLength))
    guard stored.prefix(Self.digestLength) == Data(SHA256Digest.hex(value).utf8) else { return nil }
    utimes(path, nil)
    return value
  }

  /// A record that cannot be written is only made again.
  func setRecord(_ key: String, to value: Data) {
    let stored = Data(SHA256Digest.hex(value).utf8) + value
    // A damaged record fails its digest, so it needs no rename, and no wait for the disk.
    try? stored.write(to: URL(fileURLWithPath: folder(for: key) + Self.recordSuffix))
  }

  func value<Value: Decodable>(for key: String) -> Value? {
    record(key).flatMap { try? JSONDecoder().decode(Value.self, from: $0) }
  }

  func set(_ value: some Encodable, for key: String) {
    if let json = try? JSONEncoder().encode(value) { setRecord(key, to: json) }
  }

  private func copyPrecompiled(_ key: String, to scratch: String) throws -> [String]? {
    guard let source = precompiled.map({ $0 + "/" + key }),
      let names = Self.files(ofWholeEntry: source)
    else { return nil }
    for name in names {
      let contents = try Data(contentsOf: URL(fileURLWithPath: source + "/" + name))
      try AtomicFile.write(contents, to: scratch + "/" + name)
    }
    return names
  }

  private static func files(ofWholeEntry folder: String) -> [String]? {
    guard let list = try? TextFile.read(folder + "/" + listName, limit: 1 << 20) else { return nil }
    let names = Paths.names(in: folder).filter { $0 != listName }
    return list == (try? Self.list(names, in: folder)) ? names : nil
  }

  private static func list(_ names: [String], in folder: String) throws -> String {
    try names.reduce("\(names.count) files\n") { list, name in
      let path = folder + "/" + name
      let digest = SHA256Digest.hex(try Data(contentsOf: URL(fileURLWithPath: path)))
      return list + "\(digest) \(access(path, X_OK) == 0 ? "x" : "-") \(name)\n"
    }
  }
}
