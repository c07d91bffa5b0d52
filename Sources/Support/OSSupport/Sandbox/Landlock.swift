#if os(Linux)
  import CSandbox
  import Foundation

  /// A set of the kernel's rules for files. Whatever no rule allows is refused.
  struct Landlock {
    /// By the kernel's numbers.
    struct Rights: OptionSet {
      static let run: Rights = Rights(rawValue: 0x1)
      static let read: Rights = Rights(rawValue: 0xC)
      /// Every change but the making of a device or a socket.
      static let write: Rights = Rights(rawValue: 0x75B2)
      /// The only ones that a rule for a single file may have.
      fileprivate static let ofFiles: Rights = Rights(rawValue: 0x4007)
      /// Version 3 added emptying a file.
      fileprivate static let known: Rights = Rights(rawValue: version >= 3 ? 0x7FFF : 0x3FFF)

      let rawValue: UInt64
    }

    private static let version: Int32 = kd_landlock_version()
    /// From version 6: no signal to a process outside, and no abstract socket of one.
    private static let scopes: UInt64 = version >= 6 ? 0x3 : 0
    /// `O_PATH`, which Glibc hides from Swift.
    private static let pathOnly: Int32 = 0o10000000

    /// Version 1 refuses every move from one folder to another.
    static var isAvailable: Bool { version >= 2 }

    private let ruleset: Descriptor

    init() throws {
      let number = kd_landlock_create(Rights.known.rawValue, Self.scopes)
      guard number >= 0 else { throw SystemError("confine a process") }
      ruleset = Descriptor(number)
    }

    func allow(_ rights: Rights, below path: String) throws {
      guard let file = try? Descriptor(opening: path, flags: Self.pathOnly) else { return }
      let possible = Paths.isFolder(path) ? Rights.known : Rights.known.intersection(.ofFiles)
      let granted = rights.intersection(possible)
      try withExtendedLifetime(file) {
        guard kd_landlock_allow(ruleset.number, file.number, granted.rawValue) == 0 else {
          throw SystemError("let a confined process use \(path)")
        }
      }
    }

    /// Binds the calling thread for good, and says whether it could.
    func enter() -> Bool {
      withExtendedLifetime(ruleset) { kd_landlock_enter(ruleset.number) == 0 }
    }
  }
#endif
