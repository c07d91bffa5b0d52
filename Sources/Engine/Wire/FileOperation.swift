/// A file's data protection class. Raw values are those of `FileProtectionType`.
package enum FileProtection: String, Hashable, Sendable {
  case unprotected = "NSFileProtectionNone"
  case untilFirstUnlock = "NSFileProtectionCompleteUntilFirstUserAuthentication"
  case completeUnlessOpen = "NSFileProtectionCompleteUnlessOpen"
  case complete = "NSFileProtectionComplete"
}

/// How contents reach a file. A nil protection class is the file's own, or else its folder's.
package enum FileWriting: Hashable, Sendable {
  /// Opens the file, or makes it, and replaces its contents.
  case inPlace(FileProtection?)
  /// Puts a new file at the path, as an atomic write does. The old one's attributes and locks go.
  case atomic(FileProtection?)
  case toOpenFile
  /// To an open file, which takes the attributes of the original as well.
  case copy(of: FilePath)
  /// Seen only after the event, when it is too late to refuse it.
  case unwatched
}

/// What a process does with a file or a folder, other than read, write, move or lock it.
package enum FileOperation: Hashable, Sendable {
  /// Opens a file, and makes it if it is missing. An exclusive one may give `duplicateItem`.
  case create(isExclusive: Bool, FileProtection?)
  case openForWriting
  /// Asks whether a shared file is there, which another process may change at any moment.
  case lookUp
  case makeFolder
  case removeFolder
  /// On a folder, it is the class of the files that are made there from now on.
  case protect(FileProtection)
  case excludeFromBackup(Bool)
  /// Gives the raw value of the class as text.
  case readProtection
  /// Gives a Bool.
  case readBackupExclusion
}

/// What a lock holds.
package enum FileLockTarget: Hashable, Sendable {
  /// Whatever file is at the path, as in file coordination.
  case path
  /// The file that the process opened, even once another has taken its path: `flock` and `fcntl`.
  case openFile
}
