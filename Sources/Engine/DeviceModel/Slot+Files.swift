import Wire

/// A file's slot as a path. For any other slot these give nil or false.
extension Slot {
  /// The folder that holds it. Nil for a container.
  var folder: Slot? {
    guard case .file(let container, let path) = self, path != FilePath.containerPath else {
      return nil
    }
    let parent = path.utf8.lastIndex(of: UInt8(ascii: "/")).map { String(path[..<$0]) }
    return .file(container: container, path: parent ?? FilePath.containerPath)
  }

  var isStandardFolder: Bool {
    guard case .file(let container, let path) = self else { return false }
    return path == FilePath.containerPath
      || FilePath.standardFolders(inGroup: Client.isAppGroup(container)).contains(path)
  }

  var isInAppGroup: Bool {
    if case .file(let container, _) = self { Client.isAppGroup(container) } else { false }
  }

  /// Whether iOS may remove it to free space. A backup leaves these out too.
  package var isPurgeable: Bool {
    guard case .file(_, let path) = self else { return false }
    return path.hasPrefix("Library/Caches/") || (path.hasPrefix("tmp/") && !isInAppGroup)
  }

  /// For a default, the file that holds its domain.
  var preferencesFile: Slot? {
    guard case .defaults(let domain, _) = self else { return nil }
    return .file(container: domain, path: "\(FilePath.preferencesFolder)/\(domain).plist")
  }

  func isInside(_ other: Slot) -> Bool {
    sequence(first: self, next: \.folder).dropFirst().contains(other)
  }

  /// Where it is once `source`, which is this slot or holds it, has become `target`.
  func following(_ source: Slot, to target: Slot) -> Slot {
    guard case .file(_, let path) = self, case .file(_, let old) = source,
      case .file(let container, let new) = target
    else { return self }
    let rest = String(decoding: path.utf8.dropFirst(old.utf8.count), as: UTF8.self)
    return .file(container: container, path: new + rest)
  }
}

extension Store {
  /// The files and folders in the containers that `client` can reach.
  package func listing(for client: Client) -> FileListing {
    var listing = FileListing(folders: files.folders.compactMap(client.path).sorted())
    for (slot, value) in values {
      if let path = client.path(of: slot) { listing.files[path] = value.bytes }
    }
    return listing
  }
}
