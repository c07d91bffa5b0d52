import Probes

// A script as the Swift of a scenario's snippets.
extension Script {
  var launchCode: [String] {
    let steps = launch.flatMap { step -> [String] in
      guard hasMixedLaunch, step.probe.isScreen else { return step.isolated }
      return ["if KeydrillProbe.hasScreen {"] + step.isolated.map { "  " + $0 } + ["}"]
    }
    let settling = steps.isEmpty || saves.isEmpty ? [] : ["await KeydrillProbe.settle()"]
    let all = steps + settling + saves.flatMap(\.isolated)
    return all.isEmpty ? ["()"] : all
  }
}

extension Call {
  fileprivate var code: (statements: [String], result: String?) {
    probe.code { name in
      switch self[name] {
      case .fixed(let text): String(reflecting: text)
      case .secret(let secret): "secret(\(String(reflecting: secret)))"
      case .new: "new"
      case .candidate, nil: "candidate"
      }
    }
  }

  /// As a `write` or an `erase`, whose result says whether it worked.
  var statements: [String] {
    code.statements + (probe.returnsValue ? [code.result].compactMap(\.self) : settling)
  }

  fileprivate var settling: [String] { probe.returnsValue ? [] : ["await KeydrillProbe.settle()"] }

  /// So that an error of this call does not keep the next from running.
  fileprivate var isolated: [String] {
    let result = probe.returnsValue ? code.result.map { ["_ = " + $0] } ?? [] : []
    let lines = (code.statements + result).flatMap { $0.split(separator: "\n") }
      .filter { !$0.allSatisfy(\.isWhitespace) }
    return ["do {"] + lines.map { "  " + $0 } + ["} catch {}"]
  }
}

extension Reading {
  var code: [String] {
    let result = call.code.result ?? "()"
    let value =
      switch answer {
      case .parts, .part: "KeydrillProbe.part(\(String(reflecting: path)), of: \(result))"
      case .holds: "KeydrillProbe.finds(candidate, in: \(result))"
      case .accepts: "KeydrillProbe.isYes(\(result))"
      }
    return call.code.statements + call.settling + ["return " + value]
  }
}
