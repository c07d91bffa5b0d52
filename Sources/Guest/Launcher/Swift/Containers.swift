import Foundation
import Wire

/// Keeps the real files that a launch uses and the modelled device's files the same.
///
/// A location is a path below the folder that holds the app's home and its groups' containers.
final class Containers {
  nonisolated(unsafe) private static var watched: Containers?

  private let root: String
  private let groups: [String]
  private let standardFolders: [String]
  /// What the device holds, as far as this launch knows.
  private var known: [String: SecretBytes] = [:]
  private var openForWriting: [String] = []
  private var isReporting: Bool = false

  init(groups: [String]) {
    self.groups = groups
    root = String(NSHomeDirectory().dropLast("/Home".count))
    let inHome = ["", "/Documents", "/Library", "/Library/Application Support", "/Library/Caches"]
    standardFolders =
      (inHome + ["/tmp"]).map { "Home" + $0 } + (groups.isEmpty ? [] : ["Groups"])
      + Set(groups).map { "Groups/" + $0 }
    clear()
  }

  func url(ofGroup group: String) -> URL? {
    groups.contains(group)
      ? URL(fileURLWithPath: "\(root)/Groups/\(group)", isDirectory: true) : nil
  }

  /// Clears away what the last launch left, writes `files`, and starts to watch.
  func fill(with files: [String: SecretBytes]) {
    if !isUntouched { clear() }
    if !files.isEmpty { for location in files.keys.sorted() { put(files[location], at: location) } }
    // A relative path must not lead out of the containers.
    chdir(root + "/Home/tmp")
    Self.watched = self
    Self.watch()
  }

  /// Leaves only the standard folders, each dated 1970, so that any change to one shows.
  private func clear() {
    var missing = Set(standardFolders)
    for entry in Self.entries() where !entry.isFolder || missing.remove(entry.location) == nil {
      unlinkat(Int32(KD_CONTAINERS), entry.location, entry.isFolder ? AT_REMOVEDIR : 0)
    }
    for folder in missing.sorted() { mkdirat(Int32(KD_CONTAINERS), folder, 0o700) }
    for folder in standardFolders {
      utimensat(Int32(KD_CONTAINERS), folder, [timespec(), timespec()], 0)
    }
  }

  private var isUntouched: Bool {
    var info = stat()
    return standardFolders.allSatisfy {
      fstatat(Int32(KD_CONTAINERS), $0, &info, 0) == 0 && info.modificationSecond == 0
    }
  }

  /// Reports what has been written to files that are still open, ahead of another call.
  func reportOpenFiles() {
    guard KD_REPLACES_LIBC else { return reportDifferences() }
    guard !openForWriting.isEmpty else { return }
    reporting { for location in openForWriting { reportContents(of: location) } }
  }

  /// Reports any change that the watch missed, such as a hard link or a mapped file.
  func reportDifferences() {
    guard !isUntouched else { return }
    let present = Self.entries().filter { !$0.isFolder }.map { $0.location }
    let gone = Set(known.keys).subtracting(present)
    reporting { for location in present.sorted() + gone.sorted() { reportContents(of: location) } }
  }

  private static func watch() {
    kd_watch_files { event, path, target in
      guard let containers = Containers.watched else { return 0 }
      var status = Status.success
      containers.reporting {
        status = containers.handle(
          event, path.map { String(cString: $0) }, target.map { String(cString: $0) })
      }
      return status == .success ? 0 : status == .itemNotFound ? ENOENT : EPERM
    }
  }

  private func reporting(_ body: () -> Void) {
    guard !isReporting else { return }
    isReporting = true
    kd_keep_turn(true)
    body()
    kd_keep_turn(false)
    isReporting = false
  }

  private func handle(_ event: kd_file_event, _ location: String?, _ target: String?) -> Status {
    guard let location else { return .success }
    for open in openForWriting { reportContents(of: open) }
    switch event {
    case .KD_WILL_READ: return willRead(location)
    case .KD_WILL_EMPTY: return report(SecretBytes([]), at: location)
    case .KD_WILL_REMOVE: return report(nil, at: location)
    case .KD_WILL_MOVE: return willMove(location, to: target)
    case .KD_DID_OPEN: openForWriting.append(location)
    case .KD_DID_CLOSE:
      if let index = openForWriting.firstIndex(of: location) { openForWriting.remove(at: index) }
      reportContents(of: location)
    case .KD_WILL_LOCK: return lock(location) { .lockFile($0, isShared: false, waits: true) }
    case .KD_WILL_TRY_LOCK: return lock(location) { .lockFile($0, isShared: false, waits: false) }
    case .KD_WILL_SHARE: return lock(location) { .lockFile($0, isShared: true, waits: true) }
    case .KD_WILL_TRY_SHARE: return lock(location) { .lockFile($0, isShared: true, waits: false) }
    case .KD_DID_UNLOCK: return lock(location, StorageCall.unlockFile)
    }
    return .success
  }

  private func lock(_ location: String, _ call: (FilePath) -> StorageCall) -> Status {
    FilePath(sharedLocation: location).map { Runner.send(call($0)).status } ?? .success
  }

  private func willRead(_ location: String) -> Status {
    guard let file = Self.file(at: location), !isFolder(location) else { return .success }
    reportContents(of: location)
    let reply = Runner.send(.readFile(file))
    // Another process may have changed a shared file since this launch began.
    let isAnswer = reply.status == .success || reply.status == .itemNotFound
    if isAnswer, reply.value?.bytes != known[location] { put(reply.value?.bytes, at: location) }
    return reply.status
  }

  private func willMove(_ source: String, to target: String?) -> Status {
    if isFolder(source) {
      for location in known.keys.sorted() where location.hasPrefix(source + "/") {
        let status = willMove(location, to: target.map { $0 + location.dropFirst(source.count) })
        guard status == .success else { return status }
      }
      return .success
    }
    guard source != target, let contents = contents(of: source) else { return .success }
    guard let target else { return report(nil, at: source) }
    if let from = Self.file(at: source), let to = Self.file(at: target),
      known[source] == contents, known[target] == nil
    {
      let status = Runner.send(.moveFile(from, to: to)).status
      if status == .success { known[target] = known.removeValue(forKey: source) }
      return status
    }
    // The end of an atomic write, or a move that replaces a file.
    let status = report(contents, at: target, evenIfEqual: true)
    return status == .success ? report(nil, at: source) : status
  }

  private func reportContents(of location: String) {
    _ = report(contents(of: location), at: location)
  }

  private func report(_ new: SecretBytes?, at location: String, evenIfEqual: Bool = false) -> Status
  {
    guard evenIfEqual || new != known[location], let file = Self.file(at: location) else {
      return .success
    }
    let status = Runner.send(.writeFile(file, contents: new)).status
    guard status == .success || status == .itemNotFound else { return status }
    known[location] = new
    return .success
  }

  /// Nil for the draft of an atomic write, which is not yet a file of the app's.
  private static func file(at location: String) -> FilePath? {
    strstr(location, "/.dat.nosync") == nil ? FilePath(location: location) : nil
  }

  private func contents(of location: String) -> SecretBytes? {
    FileManager.default.contents(atPath: root + "/" + location).map { SecretBytes($0) }
  }

  private func put(_ contents: SecretBytes?, at location: String) {
    known[location] = contents
    let url = URL(fileURLWithPath: root + "/" + location, isDirectory: false)
    guard let contents else {
      unlink(url.path)
      return
    }
    try? FileManager.default.createDirectory(
      at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
    try? Data(contents.exposed).write(to: url)
  }

  private func isFolder(_ location: String) -> Bool {
    var info = stat()
    return fstatat(Int32(KD_CONTAINERS), location, &info, 0) == 0
      && info.st_mode & S_IFMT == S_IFDIR
  }

  private typealias Entry = (location: String, isFolder: Bool)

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
