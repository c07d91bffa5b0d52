import Foundation
import Wire

/// The real files that a launch uses: a copy of the modelled device's, in a private folder.
///
/// `FileWatcher` tells the device what the build does to them.
final class Containers {
  /// The folder that holds every container.
  static let root: String = getenv("KEYDRILL_CONTAINERS").map { String(cString: $0) } ?? ""
  private static let descriptor: Int32 = Int32(KD_CONTAINERS)

  private(set) var layout: ContainerLayout
  /// What the device holds, as far as this launch knows.
  var known: [FilePath: SecretBytes] = [:]
  private(set) lazy var watcher: FileWatcher = FileWatcher(containers: self)

  private let app: String = Bundle.main.bundleIdentifier ?? ""
  private let groups: [String]
  private var standardFolders: [String] = []

  init(groups: [String]) {
    self.groups = groups
    layout = ContainerLayout(root: Self.root, app: app, groups: groups, seed: 0)
    moveIn()
  }

  func url(ofGroup group: String) -> URL? {
    layout.path(of: FilePath(group: group, path: FilePath.containerPath))
      .map { URL(fileURLWithPath: $0, isDirectory: true) }
  }

  /// Clears away what the last launch left, writes `listing`, and starts to watch.
  func fill(with listing: FileListing, seed: UInt64) {
    layout = ContainerLayout(root: Self.root, app: app, groups: groups, seed: seed)
    moveIn()
    if listing != FileListing() { add(listing) }
    // A relative path must not lead out of the containers.
    chdir(layout.home + "/tmp")
    KeydrillSystem.containers = layout
    watcher.start()
  }

  func reportOpenFiles() { watcher.reportOpenFiles() }
  func reportDifferences() { watcher.reportDifferences() }

  /// Makes the app groups' containers hold `listing`, as another process left them.
  func refreshGroups(with listing: FileListing) {
    for file in known.keys.sorted() where file.group != nil && listing.files[file] == nil {
      put(nil, at: file)
    }
    for entry in Self.entries() where entry.isFolder && !standardFolders.contains(entry.location) {
      guard let folder = layout.file(at: entry.location), folder.group != nil else { continue }
      if !listing.folders.contains(folder) {
        unlinkat(Self.descriptor, entry.location, AT_REMOVEDIR)
      }
    }
    add(listing)
  }

  /// Whether nothing has been added to a standard folder or taken from one.
  var isUntouched: Bool {
    var info = stat()
    return standardFolders.allSatisfy {
      fstatat(Self.descriptor, $0, &info, 0) == 0 && info.modificationSecond == 0
    }
  }

  /// Every file that is really there.
  var files: [FilePath] {
    Self.entries().filter { !$0.isFolder }.compactMap { layout.file(at: $0.location) }
  }

  func contents(of file: FilePath) -> SecretBytes? {
    layout.path(of: file).flatMap(FileManager.default.contents).map { SecretBytes($0) }
  }

  func isFolder(_ file: FilePath) -> Bool {
    var info = stat()
    guard let location = layout.location(of: file) else { return false }
    return fstatat(Self.descriptor, location, &info, 0) == 0 && info.st_mode & S_IFMT == S_IFDIR
  }

  /// Makes the real file hold what the device does. It is written in place, since it may be open.
  func put(_ contents: SecretBytes?, at file: FilePath) {
    known[file] = contents
    write(contents, to: file)
  }

  func write(_ contents: SecretBytes?, to file: FilePath) {
    guard let path = layout.path(of: file) else { return }
    guard let contents else {
      unlink(path)
      return
    }
    let url = URL(fileURLWithPath: path, isDirectory: false)
    makeFolder(atPath: url.deletingLastPathComponent().path)
    try? Data(contents.exposed).write(to: url)
  }

  private func add(_ listing: FileListing) {
    for path in listing.folders.compactMap(layout.path) { makeFolder(atPath: path) }
    for file in listing.files.keys.sorted() where known[file] != listing.files[file] {
      put(listing.files[file], at: file)
    }
  }

  private func makeFolder(atPath path: String) {
    try? FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
  }

  /// Makes the layout's containers the only ones, and the first of them the home.
  private func moveIn() {
    standardFolders = layout.standardFolders
    setenv("HOME", layout.home, 1)
    setenv("CFFIXED_USER_HOME", layout.home, 1)
    setenv("TMPDIR", layout.home + "/tmp/", 1)
    if !isUntouched { clear() }
  }

  /// Gives the function that puts the files back as they are now, or nil if it could not.
  func saveFiles() -> (() -> Void)? {
    guard !isUntouched else { return { [self] in if !isUntouched { watcher.unwatched(clear) } } }
    return watcher.unwatched {
      let entries = Self.entries()
      guard entries.allSatisfy(Self.isPlain) else { return nil }
      let folders = entries.filter(\.isFolder).map(\.location).reversed()
      let saved = files.map { (file: $0, contents: contents(of: $0)) }
      return { [self] in
        watcher.unwatched {
          clear()
          for folder in folders { mkdirat(Self.descriptor, folder, 0o700) }
          for (file, contents) in saved { write(contents, to: file) }
        }
      }
    }
  }

  /// Whether a new file or folder in its place would do as well: it is no link, and is not guarded.
  private static func isPlain(_ entry: Entry) -> Bool {
    var info = stat()
    guard fstatat(descriptor, entry.location, &info, AT_SYMLINK_NOFOLLOW) == 0 else { return false }
    let isOnlyName = info.st_mode & S_IFMT == S_IFREG && info.st_nlink == 1
    return (entry.isFolder || isOnlyName) && info.st_mode & 0o600 == 0o600
  }

  /// Leaves only the standard folders, each dated 1970, so that any change to one shows.
  private func clear() {
    var missing = Set(standardFolders)
    for entry in Self.entries() where !entry.isFolder || missing.remove(entry.location) == nil {
      unlinkat(Self.descriptor, entry.location, entry.isFolder ? AT_REMOVEDIR : 0)
    }
    for folder in missing.sorted() { mkdirat(Self.descriptor, folder, 0o700) }
    for folder in standardFolders {
      utimensat(Self.descriptor, folder, [timespec(), timespec()], 0)
    }
  }

  private typealias Entry = (location: String, isFolder: Bool)

  /// Each folder comes after what is in it.
  private static func entries() -> [Entry] {
    var entries: [Entry] = []
    withUnsafeMutablePointer(to: &entries) { entries in
      kd_list_files(entries) { context, path, isFolder in
        context.assumingMemoryBound(to: [Entry].self).pointee
          .append((String(cString: path), isFolder))
      }
    }
    return entries
  }
}

extension stat {
  #if canImport(Darwin)
    fileprivate var modificationSecond: Int { st_mtimespec.tv_sec }
  #else
    fileprivate var modificationSecond: Int { st_mtim.tv_sec }
  #endif
}
