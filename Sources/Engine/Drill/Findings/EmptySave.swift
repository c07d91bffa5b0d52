import Basics
import Masking
import Scenarios
import Wire

/// Tells what an earlier build did, when that was not to store the secret.
struct EmptySave {
  private static let mostCallsShown: Int = 12

  let run: Run
  let mask: Mask

  /// Lines to follow a message: what the launch threw, and its calls with their statuses.
  var account: String {
    var lines = run.calls.suffix(Self.mostCallsShown).map { call in
      let place = Label.of(call.call, client: call.program.client)
      return "\(call.call.operation) \(place): \(status(of: call))"
    }
    if run.calls.count > lines.count {
      lines.insert("... \(run.calls.count - lines.count) calls", at: 0)
    }
    if let thrown { lines.append(thrown) }
    return lines.map { "\n  " + $0 }.joined()
  }

  /// A clause such as "its launch throws KeychainError(status: -50)".
  var thrown: String? { run.thrownError.map { "its launch throws \(mask.hideStrictly($0).text)" } }

  var likelyCause: String? {
    guard let refused = run.calls.last(where: { $0.storesSomething && $0.refusal != nil }),
      let complaint = refused.complaint
    else { return nil }
    guard let group = refused.foreignGroup else { return complaint }
    let prefix = group.prefix { $0 != "." }
    let isOtherTeam =
      prefix.wholeMatch(of: /[A-Z0-9]{10}/) != nil
      && !run.program.client.groups.contains { $0.hasPrefix(prefix) }
    let remedy =
      isOtherTeam
      ? "if that is the app's App ID prefix, set 'team: \(prefix)'"
      : "give the build that group, in 'groups' or 'entitlements'"
    return "\(complaint); \(remedy)"
  }

  private func status(of call: TracedCall) -> String {
    if call.status == .success { return "ok" }
    if call.status == .itemNotFound, !call.call.isKeychainCall { return "absent" }
    return "\(call.status.code) \(call.status.name ?? "")"
  }
}
