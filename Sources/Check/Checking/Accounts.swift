import Basics
import Masking
import Probes

extension ProvenVersion {
  /// Each call that was tried and what came of it, for a user who wonders why something is not judged.
  var account: MaskedText {
    let skipped = version.spec.skip.map(\.value).joined(separator: ", ")
    let calls = (code.steps + code.probes).map { probe in
      let text = probe.code { "<\($0)>" }
      let call = (text.statements + [probe.returnsValue ? text.result : nil].compactMap(\.self))
        .joined(separator: "; ").replacing("try await ", with: "").split(
          whereSeparator: \.isWhitespace)
      return "  \(call.joined(separator: " "))\n      \(outcome(of: probe))"
    }
    let lines =
      ["The calls of \(code.id):"] + calls + (skipped.isEmpty ? [] : ["  passed over: " + skipped])
    return Mask(secrets: []).hide(lines.joined(separator: "\n"))
  }

  private func outcome(of probe: Probe) -> String {
    if roles.launch.launches(probe) {
      return "is a step of the launch"
    }
    let saved = roles.saves.filter { $0.writer?.probe == probe }.flatMap(\.secrets)
    let read = roles.secrets.filter { $0.readings.contains { $0.probe == probe } }
    let erased = roles.secrets.filter { $0.erasers.contains { $0.probe == probe } }
    let deeds = [("saves", saved), ("reads", read), ("erases", erased)].filter { !$1.isEmpty }
      .map { "\($0) \($1.map(\.name).joined(separator: ", "))" }
    guard deeds.isEmpty else { return deeds.joined(separator: "; ") }
    if let obstacle = version.obstacles[probe] {
      return
        "stops at \(obstacle.position?.description ?? ""): \(obstacle.message.prefix { $0 != "\n" })"
    }
    let isUnread = roles.unread.contains { $0.call?.probe == probe }
    return isUnread ? "saves what nothing was seen to read" : "shows nothing more"
  }
}

extension AppCode {
  /// Each site with what it calls, and each declaration that may move a value.
  var account: MaskedText {
    let sites = calledSites.map { site in
      let callees =
        site.callees.isEmpty
        ? [site.link?.name ?? "its property wrapper"] : site.callees.map(\.title)
      return
        "  \(site.position): \(site.holder.title) uses \(callees.distinct.joined(separator: ", "))"
    }
    let moves = movers.map { "  \($0.position): \($0.title) may move a value" }
    return Mask(secrets: []).hide((["The sites of \(id):"] + sites + moves).joined(separator: "\n"))
  }
}

extension Comparison {
  /// What the new code makes of each secret.
  var account: MaskedText {
    let lines = old.roles.secrets.compactMap { pairings[$0.name] }.map { pairing in
      let fate =
        switch pairing.fate {
        case .read(let reading, let isGiven):
          "is \(isGiven ? "" : "not ")given by \(reading.probe.title)"
        case .gone: "is no longer asked for"
        case .doubtful(let reason): "is in doubt: \(reason.message.prefix { $0 != "\n" })"
        }
      return "  \(pairing.secret.name) \(fate)"
    }
    return Mask(secrets: []).hide(
      (["The secrets of \(old.code.id):"] + lines).joined(separator: "\n"))
  }
}
