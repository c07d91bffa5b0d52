import Wire

extension Client {
  private static let tokenGroup: String = "com.apple.token"

  /// The groups that a call may see or change. With none, every call fails.
  func usableGroups(writing: Bool) throws(Refusal) -> [String] {
    let hidesToken = writing && groups.contains(Self.tokenGroup)
    let usable = hidesToken ? groups.filter { $0 != Self.tokenGroup } : groups
    // Only Apple's own processes may claim every group.
    guard !usable.isEmpty, !usable.contains("*") else { throw .status(.missingEntitlement) }
    return usable
  }

  func slot(of file: FilePath) throws(Refusal) -> Slot {
    if let group = file.group, lostAppGroups.contains(group) { throw .status(.missingEntitlement) }
    return .file(container: file.group ?? app, path: file.path)
  }

  /// Nil for what is not a file, or is in a container that this process cannot reach.
  func path(of slot: Slot) -> FilePath? {
    guard case .file(let container, let path) = slot else { return nil }
    if container == app { return FilePath(path: path) }
    return groups.contains(container) ? FilePath(group: container, path: path) : nil
  }
}

extension Attributes {
  /// Refuses a dictionary that names a group outside `groups`.
  func requireGroup(among groups: [String]) throws(Refusal) {
    guard let named = self[.accessGroup]?.bytes?.exposed else { return }
    guard groups.contains(where: { $0.utf8.elementsEqual(named) }) else {
      throw .status(.missingEntitlement)
    }
  }
}
