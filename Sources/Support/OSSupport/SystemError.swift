import Foundation

/// A system call that failed.
package struct SystemError: Error, Sendable, CustomStringConvertible {
  /// What could not be done, such as `write report.json`.
  package var action: String
  package var code: Int32

  package init(_ action: String, code: Int32 = errno) {
    self.action = action
    self.code = code
  }

  package var reason: String { String(cString: strerror(code)) }
  package var description: String { "cannot \(action): \(reason)" }
}
