import Wire

/// What the file system keeps about a file or a folder, besides its contents.
package struct FileAttributes: Hashable, Sendable {
  /// Nil for the class that iOS gives unasked.
  var chosenProtection: FileProtection?
  package var isExcludedFromBackup: Bool = false

  package var protection: FileProtection { chosenProtection ?? .untilFirstUnlock }
}

/// The folders in the containers, and the attributes of folders and files.
///
/// It holds only what differs from a new container, so that equal states compare equal.
package struct FileTree: Hashable, Sendable {
  /// Those that a build made, and standard ones that have attributes.
  private(set) var folders: Set<Slot> = []
  private var attributes: [Slot: FileAttributes] = [:]

  package subscript(slot: Slot) -> FileAttributes {
    get { attributes[slot] ?? FileAttributes() }
    set { attributes[slot] = newValue == FileAttributes() ? nil : newValue }
  }

  /// What a new file or folder starts with: the class of the folder that holds it.
  func inheritedAttributes(at slot: Slot) -> FileAttributes {
    FileAttributes(chosenProtection: slot.folder.flatMap { self[$0].chosenProtection })
  }

  func isLeftOutOfBackups(_ slot: Slot) -> Bool {
    sequence(first: slot, next: \.folder).contains { self[$0].isExcludedFromBackup }
  }

  /// Makes the folder and those above it, where they are missing.
  mutating func addFolder(_ folder: Slot?) {
    guard let folder, !folder.isStandardFolder, !folders.contains(folder) else { return }
    addFolder(folder.folder)
    folders.insert(folder)
    self[folder] = inheritedAttributes(at: folder)
  }

  mutating func changeFolder(_ folder: Slot, to new: FileAttributes) {
    addFolder(folder.folder)
    self[folder] = new
    if folder.isStandardFolder, new == FileAttributes() {
      folders.remove(folder)
    } else {
      folders.insert(folder)
    }
  }

  mutating func remove(_ slot: Slot) {
    if !attributes.isEmpty { attributes[slot] = nil }
    if !folders.isEmpty { folders.remove(slot) }
  }
}
