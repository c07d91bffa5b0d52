import Foundation

/// A simulator or a device. Nothing here can erase one or uninstall an app.
protocol Phone: AnyObject {
  var osVersion: String? { get }
  /// What the app has printed so far, not yet masked.
  var output: String { get }

  func start() throws
  /// Installs over whatever version is there.
  func install(_ app: BuiltApp) throws
  /// Ends a running copy first.
  func launch(_ app: BuiltApp, request: ProbeRequest) throws
  /// The status file as it is now, or nil if there is none.
  func statusFile() throws -> Data?
  /// Gives back what `start` took, and returns anything that the user should be told.
  func finish(keepingState: Bool) -> String?
}
