#if !canImport(Darwin)
  import Foundation

  /// Processes run one at a time here, so only the threads of this one have to take turns.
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
      Self.turn.withLock { reader(url) }
    }

    open func coordinate(
      writingItemAt url: URL, options: WritingOptions = [], error: NSErrorPointer,
      byAccessor writer: (URL) -> Void
    ) {
      Self.turn.withLock { writer(url) }
    }

    open func coordinate(
      readingItemAt readingURL: URL, options readingOptions: ReadingOptions = [],
      writingItemAt writingURL: URL, options writingOptions: WritingOptions = [],
      error: NSErrorPointer, byAccessor readerWriter: (URL, URL) -> Void
    ) {
      Self.turn.withLock { readerWriter(readingURL, writingURL) }
    }

    open func coordinate(
      writingItemAt url1: URL, options options1: WritingOptions = [], writingItemAt url2: URL,
      options options2: WritingOptions = [], error: NSErrorPointer,
      byAccessor writer: (URL, URL) -> Void
    ) {
      Self.turn.withLock { writer(url1, url2) }
    }
  }
#endif
