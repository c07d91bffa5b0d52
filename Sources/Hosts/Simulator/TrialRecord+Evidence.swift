import Foundation
import Reports

extension TrialRecord {
  /// The files that help to explain a run that did not pass, by their path in the run's folder.
  func evidence(
    _ session: PhoneSession, apps: [BuiltApp], steps: [String], output: String
  ) -> [String: Data] {
    var files = ["steps.txt": steps.map { $0 + "\n" }.joined()]
    for (number, launch) in zip(1..., session.launches) {
      let name = "status-\(number)-\(launch.purpose.rawValue).json"
      files[name] = hide(JSONReport.text(of: launch.status)).text
    }
    for (number, app) in zip(1..., apps) {
      let lines = ["build \(app.build)"] + Self.entitlements(of: app)
      files["entitlements-\(number).txt"] = hide(lines.map { $0 + "\n" }.joined()).text
    }
    if !output.isEmpty {
      // Masked as a whole first, so that no cut can leave part of a secret.
      let lines = hide(output).text.split(separator: "\n").suffix(2000)
      files["app.log"] = lines.map { hideStrictly(String($0)).harmless + "\n" }.joined()
    }
    let folder = "\(result.environment.rawValue)-\(session.suffix)/"
    return Dictionary(uniqueKeysWithValues: files.map { (folder + $0, Data($1.utf8)) })
  }

  private static func entitlements(of app: BuiltApp) -> [String] {
    do {
      let found = try app.entitlements()
      return found.keychainGroups.map { "keychain group: " + $0 }
        + ["application identifier: " + (found.applicationIdentifier ?? "none")]
        + found.appGroups.map { "app group: " + $0 } + found.notes.map { "note: " + $0 }
    } catch {
      return ["cannot be read: " + error.message]
    }
  }
}
