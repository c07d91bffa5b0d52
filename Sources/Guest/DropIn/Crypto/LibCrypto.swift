import Foundation

/// The system's libcrypto, loaded by name so that a build needs neither its headers nor a flag.
enum LibCrypto {
  typealias Handle = OpaquePointer?
  typealias Input = UnsafePointer<UInt8>?
  typealias Output = UnsafeMutablePointer<UInt8>?
  typealias Name = UnsafePointer<CChar>?
  typealias Make = @convention(c) () -> Handle
  typealias Free = @convention(c) (Handle) -> Void
  typealias Get = @convention(c) (Handle) -> Handle
  typealias Find = @convention(c) (Name) -> Handle

  private static let library: UnsafeMutableRawPointer? = {
    // A Mac searches no folder by itself: these are Homebrew's, on each processor, and MacPorts'.
    let macFolders = ["/opt/homebrew/opt/openssl@3", "/usr/local/opt/openssl@3", "/opt/local"]
    let names =
      ["libcrypto.so.3", "libcrypto.so.1.1", "libcrypto.so"]
      + macFolders.map { $0 + "/lib/libcrypto.3.dylib" }
    guard let library = names.lazy.compactMap({ dlopen($0, RTLD_NOW) }).first else { return nil }
    drawRandomnessFromRunner(library)
    return library
  }()

  /// Pays for loading the library and its algorithm tables once, ahead of the forks.
  static func warm() {
    guard library != nil else { return }
    _ = HashAlgorithm.sha256.hash([])
    let zeros = [UInt8](repeating: 0, count: 16)
    _ = Cipher.gcm(key: zeros, nonce: zeros)?.seal([], authenticating: [])
  }

  static func symbol<Function>(_ name: String) -> Function {
    guard let library else {
      Runner.unsupported(
        "cryptography without libcrypto (install libssl3, or openssl@3 from Homebrew)")
    }
    guard let address = dlsym(library, name) else {
      Runner.unsupported("\(name), which this system's libcrypto lacks")
    }
    return unsafeBitCast(address, to: Function.self)
  }

  /// Stops the run when libcrypto refuses a call that cannot fail on a device.
  static func require(_ succeeded: Bool, _ what: @autoclosure () -> String) {
    if !succeeded { Runner.unsupported("\(what()), which this system's libcrypto refuses") }
  }

  static func randomBytes(_ count: Int) -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: count)
    bytes.withUnsafeMutableBytes(Runner.fillRandom)
    return bytes
  }

  /// Signatures, padding and RSA primes must repeat when a launch is run again.
  private static func drawRandomnessFromRunner(_ library: UnsafeMutableRawPointer) {
    typealias Install = @convention(c) (UnsafeRawPointer) -> Int32
    guard let install = dlsym(library, "RAND_set_rand_method") else { return }
    let fill: @convention(c) (Output, Int32) -> Int32 = { start, count in
      Runner.fillRandom(UnsafeMutableRawBufferPointer(start: start, count: Int(count)))
      return 1
    }
    let isReady: @convention(c) () -> Int32 = { 1 }
    let bytes = unsafeBitCast(fill, to: UnsafeRawPointer?.self)
    // RAND_METHOD is: seed, bytes, cleanup, add, pseudorand, status. libcrypto keeps the pointer.
    let fields = [nil, bytes, nil, nil, bytes, unsafeBitCast(isReady, to: UnsafeRawPointer?.self)]
    let method = UnsafeMutablePointer<UnsafeRawPointer?>.allocate(capacity: fields.count)
    method.initialize(from: fields, count: fields.count)
    _ = unsafeBitCast(install, to: Install.self)(method)
  }
}

/// Owns one libcrypto object and frees it.
final class CryptoObject {
  private let pointer: OpaquePointer
  private let free: LibCrypto.Free

  init?(_ pointer: OpaquePointer?, freedBy name: String) {
    guard let pointer else { return nil }
    self.pointer = pointer
    free = LibCrypto.symbol(name)
  }

  deinit { free(pointer) }

  func use<Value>(_ body: (OpaquePointer) -> Value) -> Value {
    withExtendedLifetime(self) { body(pointer) }
  }
}

extension ContiguousBytes {
  var byteArray: [UInt8] { withUnsafeBytes { Array($0) } }
}
