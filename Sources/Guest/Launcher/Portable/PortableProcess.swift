// swift-format-ignore-file: AlwaysUseLowerCamelCase, TypeNamesShouldBeCapitalized

import Foundation

// What Launcher/C gives, for a system where libc cannot be replaced and a fork is not safe. Each
// launch is a process of its own that keeps real time, and its calls carry no return addresses.

let KD_SOCKET: Int32 = 3
let KD_CONTAINERS: Int32 = 4
let KD_MOST_FRAMES: Int = 1
let KD_NEVER: Int64 = .max
let KD_REPLACES_LIBC: Bool = false

private let lock: NSLock = NSLock()
private var randomState: UInt64 = 0

func kd_prepare_parent() {
  var none = rlimit()
  #if canImport(Darwin)
    setrlimit(RLIMIT_CORE, &none)
  #else
    setrlimit(__rlimit_resource_t(RLIMIT_CORE.rawValue), &none)
  #endif
  let keydrill = getppid()
  Thread.detachNewThread {
    while getppid() == keydrill { sleep(1) }
    kill(0, SIGKILL)
  }
}

func kd_prepare_modules() {}
func kd_fork(_ status: inout Int32) -> Bool { true }
func kd_child_finished() -> Bool { true }
func kd_finish() -> Never { _exit(0) }
func kd_finish_with_parent() -> Never { _exit(0) }
func kd_can_pause() -> Bool { false }
func kd_pause() {}
func kd_flush() {}
func kd_capture_output(_ printed: (UnsafeRawPointer, Int) -> Void) { setbuf(stdout, nil) }

func kd_post(_ bytes: [UInt8], _ count: Int) {
  lock.withLock { FileHandle(fileDescriptor: KD_SOCKET).write(Data(bytes)) }
}

func kd_site(_ addresses: UnsafeMutablePointer<UInt64>) -> Int { 0 }
func kd_slow_site(_ addresses: UnsafeMutablePointer<UInt64>) -> Int { 0 }
func kd_child_site(_ addresses: UnsafeMutablePointer<UInt64>) -> Int { 0 }

// The system decides which thread runs, so there is no chance to decide otherwise.
enum kd_point { case KD_BEFORE_CALL, KD_AFTER_CALL, KD_JOB_BEGINS, KD_BETWEEN_JOBS }

func kd_on_point(_ reached: (kd_point) -> Void) {}
func kd_keep_turn(_ keeps: Bool) {}
func kd_has_rival() -> Bool { false }
func kd_stand_aside() {}
func kd_round() -> Int32 { 0 }
func kd_is_main_thread() -> Bool { Thread.isMainThread }
func kd_thread_number() -> Int32 { Thread.isMainThread ? 0 : 1 }

func kd_seed(_ seed: UInt64) { randomState = seed }
func kd_has_used_seed() -> Bool { true }

func kd_fill_random(_ bytes: UnsafeMutableRawPointer?, _ count: Int) {
  lock.withLock {
    for index in 0..<count {
      randomState = randomState &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
      bytes?.storeBytes(of: UInt8(randomState >> 56), toByteOffset: index, as: UInt8.self)
    }
  }
}

enum kd_file_event {
  case KD_WILL_READ, KD_WILL_OPEN, KD_WILL_CREATE, KD_WILL_CREATE_NEW, KD_WILL_EMPTY
  case KD_DID_OPEN, KD_DID_WRITE, KD_DID_COPY, KD_DID_CLOSE
  case KD_WILL_REMOVE, KD_WILL_MOVE, KD_WILL_LINK, KD_WILL_MAKE_FOLDER, KD_DID_REMOVE_FOLDER
  case KD_WILL_LOCK, KD_WILL_TRY_LOCK, KD_WILL_SHARE, KD_WILL_TRY_SHARE, KD_DID_UNLOCK
  case KD_WILL_LOCK_RANGE, KD_WILL_ASK_FOR_HOLDER
  case KD_WILL_INSPECT, KD_WILL_LIST, KD_WILL_LEAVE, KD_UNSUPPORTED, KD_DID_TRY_NETWORK
}

func kd_watch_files(_ watch: (kd_file_event, UnsafePointer<CChar>, UnsafePointer<CChar>?) -> Int32)
{}

func kd_pause_watch(_ pauses: Bool) {}

func kd_list_files(
  _ context: UnsafeMutableRawPointer,
  _ visit: (UnsafeMutableRawPointer, UnsafePointer<CChar>, Bool) -> Void
) {
  let root = Containers.root + "/"
  for path in ((try? FileManager.default.subpathsOfDirectory(atPath: root)) ?? [])
    .reversed()
  {
    var isFolder: ObjCBool = false
    _ = FileManager.default.fileExists(atPath: root + path, isDirectory: &isFolder)
    visit(context, path, isFolder.boolValue)
  }
}
