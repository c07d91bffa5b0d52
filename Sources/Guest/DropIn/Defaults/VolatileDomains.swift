import Foundation
import Wire

/// The domains that last as long as the process and are never saved, such as registered defaults.
final class VolatileDomains {
  private let lock: NSLock = NSLock()
  private var domains: [String: [String: StoredValue]] = [:]

  var names: [String] {
    let builtIn = [UserDefaults.argumentDomain, UserDefaults.registrationDomain]
    return lock.withLock { Set(builtIn).union(domains.keys).sorted() }
  }

  subscript(name: String) -> [String: StoredValue] {
    get { lock.withLock { domains[name] ?? [:] } }
    set { lock.withLock { domains[name] = newValue.isEmpty ? nil : newValue } }
  }
}
