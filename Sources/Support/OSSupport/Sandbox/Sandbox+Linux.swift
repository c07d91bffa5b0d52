#if os(Linux)
  import CSandbox
  import Foundation

  extension Sandbox {
    private static let systemData: [String] = [
      "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share", "/proc",
      "/sys/devices/system/cpu", "/sys/fs/cgroup", "/sys/kernel/mm", "/dev/random", "/dev/urandom",
      "/etc/ld.so.cache", "/etc/localtime", "/etc/timezone", "/etc/os-release", "/etc/passwd",
      "/etc/group", "/etc/nsswitch.conf", "/etc/ssl/openssl.cnf",
    ]
    private static let devices: [String] = ["/dev/null", "/dev/zero"]
    private static let loaders: [String] = [
      "/lib64/ld-linux-x86-64.so.2", "/lib/ld-linux-aarch64.so.1",
    ]
    private static let hasSeccomp: Bool = kd_has_seccomp()

    /// What this machine lacks for a sandbox, or nil if it has it all.
    package static var lack: String? {
      guard Landlock.isAvailable else { return "Landlock, of Linux 5.19 or later" }
      return hasSeccomp ? nil : "seccomp filters"
    }

    func command(for words: [String]) -> [String] { words }

    /// Calls `start` on a thread that has entered as much of the sandbox as this machine has, and
    /// that ends with it. What it starts is thus confined from its first instruction.
    func entered(_ start: () -> Int32) throws -> Int32 {
      let rules = Landlock.isAvailable ? try rules() : nil
      var outcome: Result<Int32, SystemError> = .failure(SystemError("confine", code: EAGAIN))
      withoutActuallyEscaping(start) { start in
        Self.onNewThread {
          let isConfined =
            kd_drop_privileges() == 0 && rules?.enter() != false
            && (!Self.hasSeccomp || kd_filter_calls() == 0)
          outcome = isConfined ? .success(start()) : .failure(SystemError("confine a process"))
        }
      }
      return try outcome.get()
    }

    private func rules() throws -> Landlock {
      let rules = try Landlock()
      for path in Self.systemData + readable { try rules.allow(.read, below: path) }
      for path in Self.devices + writable { try rules.allow([.read, .write], below: path) }
      for path in Self.loaders + runnable { try rules.allow([.read, .run], below: path) }
      return rules
    }

    /// Returns only once the thread has gone, since the child could look into keydrill through it.
    private static func onNewThread(_ work: @escaping () -> Void) {
      var work = work
      withUnsafeMutablePointer(to: &work) { work in
        var thread = pthread_t()
        let run: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { work in
          work?.assumingMemoryBound(to: (() -> Void).self).pointee()
          return nil
        }
        if pthread_create(&thread, nil, run, work) == 0 { pthread_join(thread, nil) }
      }
    }
  }
#endif
