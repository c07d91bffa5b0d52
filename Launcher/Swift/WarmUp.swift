import Foundation
import Wire

/// Runs typical code once in the parent, so that no launch has to fill the runtime's caches.
///
/// Nothing here may start a thread, open a run loop or leave state that the app could see.
enum WarmUp {
  static func run() {
    _ = Bundle.main.bundleIdentifier
    // Present only in a build that uses cryptography.
    if let warmCrypto = dlsym(dlopen(nil, RTLD_NOW), "keydrill_warm_crypto") {
      unsafeBitCast(warmCrypto, to: (@convention(c) () -> Void).self)()
    }
  }
}
