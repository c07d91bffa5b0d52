import Foundation
import Wire

/// Turns what a build does to its real files into storage calls, whose refusals become its errors.
final class FileWatcher {
  nonisolated(unsafe) private static var current: FileWatcher?

  private unowned let containers: Containers
  private var preferences: PreferenceFiles
  private var openForWriting: [FilePath] = []
  /// The file that the latest call looked up. Foundation looks several times for one question.
  private var justLookedUp: FilePath?
  /// Set while the files that are used are the launcher's business, and not the build's.
  private var isBusy: Bool = false

  init(containers: Containers) {
    self.containers = containers
    preferences = PreferenceFiles(containers: containers)
  }

  func start() {
    Self.current = self
    Runner.onSharedFiles = { [self] listing in unwatched { containers.refreshGroups(with: listing) }
    }
    kd_watch_files { event, path, other in
      guard let watcher = FileWatcher.current else { return 0 }
      let status = watcher.unwatched {
        watcher.handle(event, String(cString: path), other.map { String(cString: $0) })
      }
      return status.errorNumber
    }
  }

  /// Reports what has reached open files unseen, such as through a stream, ahead of another call.
  func reportOpenFiles() {
    justLookedUp = nil
    guard KD_REPLACES_LIBC else { return reportDifferences() }
    guard !openForWriting.isEmpty, !isBusy else { return }
    unwatched { openForWriting.forEach(reportUnseenWrite) }
  }

  /// Reports any change that the watch missed, such as a hard link or a mapped file.
  func reportDifferences() {
    guard !isBusy, !containers.isUntouched else { return }
    unwatched {
      let all = Set(containers.files).union(containers.known.keys)
      for file in all.sorted() where !preferences.includes(file) { reportUnseenWrite(to: file) }
    }
  }

  func unwatched<Result>(_ body: () -> Result) -> Result {
    let wasBusy = isBusy
    kd_keep_turn(true)
    kd_pause_watch(true)
    isBusy = true
    defer {
      isBusy = wasBusy
      kd_pause_watch(wasBusy)
      kd_keep_turn(false)
    }
    return body()
  }

  private func handle(_ event: kd_file_event, _ location: String, _ other: String?) -> Status {
    if event == .KD_WILL_LEAVE {
      Runner.unsupported("a write outside its containers (\(location))")
    }
    if event == .KD_UNSUPPORTED { Runner.unsupported(location) }
    if event == .KD_DID_TRY_NETWORK {
      KeydrillSystem.remark(.met(.network))
      return .success
    }
    // The sandbox keeps an app out of a container that was its own before an update.
    guard let file = containers.layout.file(at: location) else { return .missingEntitlement }
    guard !preferences.includes(file) else { return preferences.handle(event, at: file) }
    guard !file.isURLSessions else { return .success }
    guard !file.isDraft || event == .KD_WILL_MOVE else { return .success }
    for open in openForWriting where open != file { reportUnseenWrite(to: open) }
    return handle(event, at: file, other: other.flatMap(containers.layout.file))
  }

  private func handle(_ event: kd_file_event, at file: FilePath, other: FilePath?) -> Status {
    switch event {
    case .KD_WILL_READ:
      guard !containers.isFolder(file) else { break }
      reportUnseenWrite(to: file)
      return Runner.send(.readFile(file)).status
    case .KD_WILL_OPEN: return manage(file, .openForWriting)
    case .KD_WILL_CREATE: return create(file, isExclusive: false)
    case .KD_WILL_CREATE_NEW: return create(file, isExclusive: true)
    case .KD_WILL_EMPTY: return write(SecretBytes([]), to: file, .inPlace(FileIntent.protection))
    case .KD_DID_OPEN: openForWriting.append(file)
    case .KD_DID_WRITE: return reportWrite(to: file, .toOpenFile)
    case .KD_DID_COPY: return reportWrite(to: file, other.map { .copy(of: $0) } ?? .toOpenFile)
    case .KD_DID_CLOSE:
      if let index = openForWriting.firstIndex(of: file) { openForWriting.remove(at: index) }
      reportUnseenWrite(to: file)
    case .KD_WILL_REMOVE: return remove(file)
    case .KD_WILL_MOVE: return other.map { move(file, to: $0) } ?? .missingEntitlement
    case .KD_WILL_MAKE_FOLDER: return manage(file, .makeFolder)
    case .KD_DID_REMOVE_FOLDER: return manage(file, .removeFolder)
    case .KD_WILL_LINK: KeydrillSystem.remark(.met(.links))
    case .KD_WILL_LOCK: return lock(file, isShared: false, waits: true)
    case .KD_WILL_TRY_LOCK: return lock(file, isShared: false, waits: false)
    case .KD_WILL_SHARE: return lock(file, isShared: true, waits: true)
    case .KD_WILL_TRY_SHARE: return lock(file, isShared: true, waits: false)
    case .KD_DID_UNLOCK: if file.group != nil { Runner.send(.unlockFile(file)) }
    case .KD_WILL_LOCK_RANGE: if file.group != nil { KeydrillSystem.remark(.met(.lockedRange)) }
    case .KD_WILL_ASK_FOR_HOLDER:
      if file.group != nil { Runner.unsupported("F_GETLK on a shared file") }
    case .KD_WILL_INSPECT, .KD_WILL_LIST: lookUp(file)
    case .KD_WILL_LEAVE, .KD_UNSUPPORTED, .KD_DID_TRY_NETWORK: break
    }
    return .success
  }

  private func manage(_ file: FilePath, _ operation: FileOperation) -> Status {
    Runner.send(.manageFile(file, operation)).status
  }

  /// A look at a shared file is a call, so that another process can come between it and the next.
  private func lookUp(_ file: FilePath) {
    guard KeydrillSystem.profile.sharesFiles, file.group != nil, file != justLookedUp,
      file.path != FilePath.containerPath,
      !FilePath.standardFolders(inGroup: true).contains(file.path)
    else { return }
    _ = manage(file, .lookUp)
    justLookedUp = file
  }

  /// Only a shared file's lock concerns another process.
  private func lock(_ file: FilePath, isShared: Bool, waits: Bool) -> Status {
    guard file.group != nil else { return .success }
    return Runner.send(.lockFile(file, isShared: isShared, waits: waits, on: .openFile)).status
  }

  private func create(_ file: FilePath, isExclusive: Bool) -> Status {
    let status = manage(file, .create(isExclusive: isExclusive, FileIntent.protection))
    if status == .success, containers.known[file] == nil {
      containers.known[file] = SecretBytes([])
    }
    return status
  }

  private func remove(_ file: FilePath) -> Status {
    guard containers.known[file] != nil else { return .success }
    return write(nil, to: file, .inPlace(nil))
  }

  private func move(_ source: FilePath, to target: FilePath) -> Status {
    if preferences.includes(target) { return preferences.handle(.KD_WILL_MOVE, at: target) }
    guard source != target else { return .success }
    if containers.isFolder(source) { return moveFolder(source, to: target) }
    guard let contents = containers.contents(of: source) else { return .success }
    guard containers.known[source] != nil else {
      return write(contents, to: target, FileIntent.current ?? .atomic(nil))
    }
    reportUnseenWrite(to: source)
    let replaces = containers.known[target] != nil
    let status = Runner.send(.moveFile(source, to: target, replaces: replaces)).status
    if status == .success {
      containers.known[target] = containers.known.removeValue(forKey: source)
    }
    return status
  }

  private func moveFolder(_ source: FilePath, to target: FilePath) -> Status {
    preferences.refuseMove(ofFolder: source)
    let status = Runner.send(.moveFile(source, to: target)).status
    guard status == .success else { return status }
    for file in containers.known.keys
    where file.group == source.group && file.path.hasPrefix(source.path + "/") {
      let path = target.path + file.path.dropFirst(source.path.count)
      containers.known[FilePath(group: target.group, path: path)] =
        containers.known.removeValue(forKey: file)
    }
    return .success
  }

  /// Reports a write that the real file has had, and takes it back if the device refuses it.
  private func reportWrite(to file: FilePath, _ how: FileWriting) -> Status {
    guard let contents = containers.contents(of: file) else { return .success }
    let status = write(contents, to: file, how)
    // The reply may also have brought another process's version of the file.
    if status != .success || file.group != nil {
      containers.write(containers.known[file], to: file)
    }
    return status
  }

  private func reportUnseenWrite(to file: FilePath) {
    let contents = containers.contents(of: file)
    guard contents != containers.known[file], !file.isDraft else { return }
    if contents != nil { KeydrillSystem.remark(.met(.unwatchedWrite)) }
    _ = write(contents, to: file, .unwatched)
  }

  private func write(_ contents: SecretBytes?, to file: FilePath, _ how: FileWriting) -> Status {
    let status = Runner.send(.writeFile(file, contents: contents, how: how)).status
    if status == .success || status == .itemNotFound { containers.known[file] = contents }
    return status
  }
}

extension FilePath {
  /// Whether it is the draft of an atomic write, which is not yet a file of the app's.
  fileprivate var isDraft: Bool { strstr(path, ".dat.nosync") != nil }

  /// Whether it is where URLSession on Linux makes its cache and cookie jar, which is no call of
  /// the app's.
  fileprivate var isURLSessions: Bool {
    guard group == nil, path.hasPrefix(".") else { return false }
    return [".cache", ".local"].contains(path.prefix { $0 != "/" })
  }
}

extension Status {
  fileprivate var errorNumber: Int32 {
    switch self {
    case .success: 0
    case .itemNotFound: ENOENT
    case .duplicateItem: EEXIST
    case .diskFull: ENOSPC
    default: EPERM
    }
  }
}
