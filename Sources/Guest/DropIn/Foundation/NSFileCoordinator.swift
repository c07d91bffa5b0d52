#if !canImport(Darwin)
  import Foundation
  import Wire

  /// Threads take turns whatever the file. Processes take turns on a file of an app group.
  open class NSFileCoordinator: NSObject {
    public struct ReadingOptions: OptionSet, Sendable {
      public let rawValue: UInt

      public init(rawValue: UInt) { self.rawValue = rawValue }

      public static let withoutChanges: Self = Self(rawValue: 1 << 0)
      public static let resolvesSymbolicLink: Self = Self(rawValue: 1 << 1)
    }

    public struct WritingOptions: OptionSet, Sendable {
      public let rawValue: UInt

      public init(rawValue: UInt) { self.rawValue = rawValue }

      public static let forDeleting: Self = Self(rawValue: 1 << 0)
      public static let forMoving: Self = Self(rawValue: 1 << 1)
      public static let forMerging: Self = Self(rawValue: 1 << 2)
      public static let forReplacing: Self = Self(rawValue: 1 << 3)
    }

    private static let turn: NSRecursiveLock = NSRecursiveLock()

    public override init() {}
    public init(filePresenter: Never?) {}

    open func coordinate(
      readingItemAt url: URL, options: ReadingOptions = [], error: NSErrorPointer,
      byAccessor reader: (URL) -> Void
    ) {
      coordinate([(url, true)]) { reader(url) }
    }

    open func coordinate(
      writingItemAt url: URL, options: WritingOptions = [], error: NSErrorPointer,
      byAccessor writer: (URL) -> Void
    ) {
      coordinate([(url, false)]) { writer(url) }
    }

    open func coordinate(
      readingItemAt readingURL: URL, options readingOptions: ReadingOptions = [],
      writingItemAt writingURL: URL, options writingOptions: WritingOptions = [],
      error: NSErrorPointer, byAccessor readerWriter: (URL, URL) -> Void
    ) {
      coordinate([(readingURL, true), (writingURL, false)]) { readerWriter(readingURL, writingURL) }
    }

    open func coordinate(
      writingItemAt url1: URL, options options1: WritingOptions = [], writingItemAt url2: URL,
      options options2: WritingOptions = [], error: NSErrorPointer,
      byAccessor writer: (URL, URL) -> Void
    ) {
      coordinate([(url1, false), (url2, false)]) { writer(url1, url2) }
    }

    private func coordinate(_ items: [(url: URL, isRead: Bool)], accessor: () -> Void) {
      let locks = items.compactMap { url, isRead -> (file: FilePath, isShared: Bool)? in
        guard let file = KeydrillSystem.containers?.file(at: url) else { return nil }
        return file.group == nil ? nil : (file, isRead)
      }
      Self.turn.withLock {
        for lock in locks {
          Runner.send(.lockFile(lock.file, isShared: lock.isShared, waits: true))
        }
        accessor()
        for lock in locks.reversed() { Runner.send(.unlockFile(lock.file)) }
      }
    }
  }
#endif
