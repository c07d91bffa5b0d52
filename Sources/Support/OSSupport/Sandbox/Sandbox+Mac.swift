import Foundation

extension Sandbox {
  private static let macTool: String = "/usr/bin/sandbox-exec"

  /// `words` under the Mac's own sandbox. Paths go in as parameters, so none needs quoting.
  func macCommand(for words: [String], home: String) -> [String] {
    var parameters: [String] = []
    func rule(_ action: String, below paths: [String]) -> String {
      let filters = paths.compactMap(Paths.resolved).map { path in
        let name = "P\(parameters.count)"
        parameters.append("\(name)=\(path)")
        return "(subpath (param \"\(name)\"))"
      }
      // With no filter, a rule would hold everywhere.
      return filters.isEmpty ? "" : "(\(action) \(filters.joined(separator: " ")))"
    }
    // The last rule that matches is the one that holds.
    let profile = [
      "(version 1)", "(allow default)",
      "(deny network* file-write* process-exec signal lsopen appleevent-send)",
      "(allow signal (target same-sandbox))",
      // These services would use the network, or the user's keychain, on its behalf.
      #"(deny mach-lookup (global-name-regex #"nsurlsessiond|[Ss]ecurityd|SecurityServer"))"#,
      rule("deny file-read-data", below: [home]),
      rule("allow file-read-data", below: readable + writable + runnable),
      rule("allow file-write*", below: writable + ["/dev/null"]),
      rule("allow process-exec", below: runnable),
    ]
    let definitions = parameters.flatMap { ["-D", $0] }
    return [Self.macTool, "-p", profile.joined(separator: "\n")] + definitions + words
  }

  #if !os(Linux)
    /// What this machine lacks for a sandbox, or nil if it has it all.
    package static var lack: String? { Paths.exists(macTool) ? nil : macTool }

    func command(for words: [String]) -> [String] {
      Self.lack == nil ? macCommand(for: words, home: NSHomeDirectory()) : words
    }

    func entered(_ start: () -> Int32) throws -> Int32 { start() }
  #endif
}
