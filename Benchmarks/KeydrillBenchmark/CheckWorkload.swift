import Basics
import Foundation
import OSSupport

/// A generated app in a repository, with some releases and some secrets in the keychain.
struct CheckWorkload {
  private let project: GeneratedProject
  private let secrets: Int

  var folder: String { project.folder }

  /// Each release has spelled the keychain's wrapper in its own way, so none can stand for another.
  init(in parent: String, lines: Int, secrets: Int = 3, releases: Int = 1) throws {
    let name = "app-\(lines)-\(secrets)-\(releases)"
    project = GeneratedProject(folder: Paths.join(parent, name), lines: lines)
    self.secrets = secrets
    try project.writeFeatures()
    try project.write("App/AppDelegate.swift", Self.delegate)
    try git("init")
    for release in 1...releases {
      try editStorage(release)
      try git("add", "-A")
      try git("commit", "-m", "Release")
      try git("tag", "\(release).0")
    }
    try git("commit", "--allow-empty", "-m", "Work")
  }

  func editFeature() throws { try project.write("App/Features/Banner.swift", "let banner = 1\n") }

  /// Changes the body of the function that reads, and not what it does.
  func editStorage(_ version: Int) throws {
    let accessors = (0..<secrets).map { number in
      """
        func save\(number)(_ token: String) { save(token, as: "token\(number)") }
        func token\(number)() -> String? { read("token\(number)") }
      """
    }
    let uses = (0..<secrets).map { "    if token\($0)() == nil { save\($0)(text) }" }
    try project.write(
      "App/Vault.swift",
      """
      import Foundation
      import Security

      struct Vault {
      \(accessors.joined(separator: "\n"))

        func signIn(_ text: String) {
      \(uses.joined(separator: "\n"))
        }

        private func item(_ key: String) -> [CFString: Any] {
          [kSecClass: kSecClassGenericPassword, kSecAttrService: "app", kSecAttrAccount: key]
        }

        private func save(_ text: String, as key: String) {
          let value = [kSecValueData: Data(text.utf8)]
          guard SecItemUpdate(item(key) as CFDictionary, value as CFDictionary) != errSecSuccess else { return }
          SecItemAdd(item(key).merging(value) { $1 } as CFDictionary, nil)
        }

        private func read(_ key: String) -> String? {
          var found\(version): CFTypeRef?
          SecItemCopyMatching(item(key).merging([kSecReturnData: true]) { $1 } as CFDictionary, &found\(version))
          return (found\(version) as? Data).map { String(decoding: $0, as: UTF8.self) }
        }
      }
      """)
  }

  /// How long the compiler takes only to parse the app, at best of three.
  func parseSeconds() throws -> Double {
    let files = try FileManager.default.subpathsOfDirectory(atPath: folder).filter {
      $0.hasSuffix(".swift")
    }
    let times = try (0..<3).map { _ in
      try Stopwatch.time {
        _ = try Subprocess.run(
          "swiftc", ["-frontend", "-parse"] + files, directory: folder, timeout: 300)
      }
    }
    return times.min() ?? 0
  }

  private func git(_ arguments: String...) throws {
    let identity = [
      "-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgSign=false",
    ]
    let result = try Subprocess.run("git", identity + arguments, directory: folder, timeout: 300)
    guard result.status == 0 else { throw NoVerdict(result.errorText) }
  }

  private static let delegate: String = """
    import UIKit

    @main final class AppDelegate: UIResponder, UIApplicationDelegate {
      private let service = Service0()

      func application(_ application: UIApplication, open url: URL) -> Bool {
        Vault().signIn(url.lastPathComponent)
        return service.total0(of: []) > 0
      }
    }
    """
}

/// `check` on 100,000 lines, and then with a tenth or ten times of each thing that it grows with.
func measureCheck(_ workload: Workload, _ stopwatch: Stopwatch) throws {
  // The drop-in and the parser are compiled, as they are in an installed keydrill.
  _ = try stopwatch.run("fixtures/warm-cache", ["--depth", "0"], repeats: 1)
  func check(_ app: CheckWorkload, _ options: String...) throws -> Sample {
    try stopwatch.run(app.folder, options, command: "check", repeats: 1)
  }
  let small = try CheckWorkload(in: workload.folder, lines: 10_000)
  let app = try CheckWorkload(in: workload.folder, lines: 100_000)
  let parse = try app.parseSeconds()
  func show(_ name: String, _ sample: Sample) {
    row(
      name, described(sample),
      against: "\(rounded(sample.seconds / parse)) parses of \(rounded(parse)) s")
  }
  try app.editFeature()
  show("`check --since`, storage untouched, 100,000 lines", try check(app, "--since", "HEAD"))
  try stopwatch.forgetProjects()
  let first = try check(app)
  show("The first verdict on that app", first)
  show("The same again", try check(app))
  try app.editStorage(0)
  show("After an edit to one storage function", try check(app))

  try stopwatch.forgetProjects()
  let base = try check(small)
  func compare(_ name: String, _ sample: Sample, with base: Sample) {
    let memory = Double(sample.megabytes) / Double(base.megabytes)
    row(
      name, described(sample),
      against:
        "\(rounded(sample.seconds / base.seconds)) times the time and \(rounded(memory)) times the memory"
    )
  }
  row("10,000 lines, 3 secrets, one release", described(base), against: "")
  compare("Ten times the files", first, with: base)
  compare(
    "Ten times the secrets",
    try check(CheckWorkload(in: workload.folder, lines: 10_000, secrets: 30)), with: base)
  // A release whose storage is unchanged is not drilled, so the work tree differs from each.
  let history = try CheckWorkload(in: workload.folder, lines: 10_000, releases: 10)
  try history.editStorage(0)
  try stopwatch.forgetProjects()
  let last = try check(history)
  try stopwatch.forgetProjects()
  compare("Ten times the releases", try check(history, "--releases", "10"), with: last)
}
