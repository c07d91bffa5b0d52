import Foundation

/// A running program in a process group of its own, which is killed on deinit and on Ctrl-C.
package final class ChildProcess {
  package let id: pid_t
  private var waitStatus: Int32?

  #if canImport(Darwin)
    private typealias Actions = posix_spawn_file_actions_t?
    private typealias Attributes = posix_spawnattr_t?
  #else
    private typealias Actions = posix_spawn_file_actions_t
    private typealias Attributes = posix_spawnattr_t
  #endif

  /// `descriptors` gives the child's descriptors by number. Standard ones left out are /dev/null.
  package init(
    _ path: String, _ arguments: [String], directory: String? = nil,
    environment: [String: String], descriptors: [Int32: Descriptor], sandbox: Sandbox? = nil
  ) throws {
    let actions = UnsafeMutablePointer<Actions>.allocate(capacity: 1)
    let attributes = UnsafeMutablePointer<Attributes>.allocate(capacity: 1)
    posix_spawn_file_actions_init(actions)
    posix_spawnattr_init(attributes)
    let words = sandbox?.command(for: [path] + arguments) ?? [path] + arguments
    let argv = Self.copy(words)
    let envp = Self.copy(environment.map { "\($0.key)=\($0.value)" }.sorted())
    defer {
      posix_spawn_file_actions_destroy(actions)
      posix_spawnattr_destroy(attributes)
      actions.deallocate()
      attributes.deallocate()
      for text in argv + envp { free(text) }
      // An optimised build frees a dictionary after its last use, which would close these too soon.
      withExtendedLifetime(descriptors) {}
    }
    for number: Int32 in 0...2 where descriptors[number] == nil {
      posix_spawn_file_actions_addopen(actions, number, "/dev/null", O_RDWR, 0)
    }
    for (number, source) in descriptors {
      posix_spawn_file_actions_adddup2(actions, source.number, number)
    }
    if let directory { try Self.addChange(to: directory, actions) }
    Self.isolate(attributes)
    if sandbox != nil { Self.closeOthers(above: descriptors.keys.max() ?? 0, actions, attributes) }

    id = try Interrupts.trackGroup {
      var id: pid_t = 0
      func start() -> Int32 { posix_spawn(&id, words[0], actions, attributes, argv, envp) }
      let code = try Descriptor.inheritance.withLock { _ in try sandbox?.entered(start) ?? start() }
      guard code == 0 else { throw SystemError("run \(path)", code: code) }
      return id
    }
  }

  deinit { stop() }

  /// Whether the program has ended. It stays unreaped, so its id cannot yet be reused.
  package var hasEnded: Bool {
    guard waitStatus == nil else { return true }
    var info = siginfo_t()
    return waitid(P_PID, id_t(id), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_signo != 0
  }

  /// Kills what is left of the group, and gives the program's status as `waitpid` does.
  @discardableResult package func stop() -> Int32 {
    if let waitStatus { return waitStatus }
    kill(-id, SIGKILL)
    Interrupts.forget(group: id)
    var status: Int32 = 0
    while waitpid(id, &status, 0) < 0 && errno == EINTR {}
    waitStatus = status
    return status
  }

  private static func copy(_ texts: [String]) -> [UnsafeMutablePointer<CChar>?] {
    texts.map { text in text.withCString { strdup($0) } } + [nil]
  }

  private static func isolate(_ attributes: UnsafeMutablePointer<Attributes>) {
    var signals = sigset_t()
    sigemptyset(&signals)
    posix_spawnattr_setsigmask(attributes, &signals)
    sigfillset(&signals)
    posix_spawnattr_setsigdefault(attributes, &signals)
    posix_spawnattr_setpgroup(attributes, 0)
    let flags = POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF
    posix_spawnattr_setflags(attributes, Int16(flags))
  }

  /// What keydrill's own caller left open would be a way out of a sandbox.
  private static func closeOthers(
    above last: Int32, _ actions: UnsafeMutablePointer<Actions>,
    _ attributes: UnsafeMutablePointer<Attributes>
  ) {
    #if canImport(Darwin)
      var flags: Int16 = 0
      posix_spawnattr_getflags(attributes, &flags)
      posix_spawnattr_setflags(attributes, flags | Int16(POSIX_SPAWN_CLOEXEC_DEFAULT))
    #else
      // Closing one that has been closed since is no error.
      let names = (try? FileManager.default.contentsOfDirectory(atPath: "/proc/self/fd")) ?? []
      for number in names.compactMap({ Int32($0) }) where number > max(last, 2) {
        posix_spawn_file_actions_addclose(actions, number)
      }
    #endif
  }

  /// Glibc hides this function from Swift, so it is found by name.
  private static func addChange(
    to directory: String, _ actions: UnsafeMutablePointer<Actions>
  ) throws {
    typealias Add = @convention(c) (UnsafeMutableRawPointer, UnsafePointer<CChar>) -> Int32
    guard let symbol = dlsym(dlopen(nil, RTLD_NOW), "posix_spawn_file_actions_addchdir_np") else {
      throw SystemError("run a program in \(directory)", code: ENOSYS)
    }
    _ = unsafeBitCast(symbol, to: Add.self)(actions, directory)
  }
}
