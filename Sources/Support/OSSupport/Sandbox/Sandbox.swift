/// What a child process, and all that it starts, may reach. It never has a network.
///
/// Each path is a file, or a folder with all that is below it. One that is missing is passed over.
package struct Sandbox: Sendable {
  /// Besides the system's libraries and their data.
  package var readable: [String]
  package var writable: [String]
  /// The programs that it may start, itself included.
  package var runnable: [String]

  package init(readable: [String] = [], writable: [String] = [], runnable: [String]) {
    self.readable = readable
    self.writable = writable
    self.runnable = runnable
  }
}
