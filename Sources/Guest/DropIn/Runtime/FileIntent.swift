import Wire

/// What the Foundation call in progress means to do with a file, which Linux's system calls omit.
package enum FileIntent {
  private static let writing: TaskLocal<FileWriting?> = TaskLocal(wrappedValue: nil)

  package static var current: FileWriting? { writing.get() }

  package static var protection: FileProtection? {
    switch current {
    case .inPlace(let protection), .atomic(let protection): protection
    case .toOpenFile, .copy, .unwatched, nil: nil
    }
  }

  /// Runs `body`, whose write of a whole file reaches the device as `how`.
  package static func write<Result>(_ how: FileWriting, by body: () throws -> Result) rethrows
    -> Result
  {
    try writing.withValue(how, operation: body)
  }
}
