import Foundation
import Wire

/// One piece of a scenario's code that a launch runs: its body, a write or an erase, or a read.
struct Phase {
  var isWrite: Bool = false
  let run: @MainActor () async -> Void

  static func all(of entries: KeydrillEntries, in order: LaunchOrder) -> [Phase] {
    var phases: [Phase] = []
    if order.runsBody { phases.append(launching(entries, describesErrors: order.describesErrors)) }
    if let name = order.erase { phases.append(writing { try await entries.erases[name]?() }) }
    for (name, value) in order.writes {
      phases.append(writing { try await entries.writes[name]?(value.exposedText) })
    }
    for name in order.reads {
      var entry = entries.reads[name]
      if let accepts = entries.accepts[name], let candidates = order.candidates[name] {
        entry = { try await Acceptance.first(of: candidates.map(\.exposedText), by: accepts) }
      }
      phases.append(reading(name, describesErrors: order.describesErrors, with: entry))
    }
    return phases
  }

  private static func launching(_ entries: KeydrillEntries, describesErrors: Bool) -> Phase {
    Phase {
      do {
        try await entries.launch()
      } catch {
        guard describesErrors else { return }
        KeydrillSystem.remark(.launchThrew(SecretBytes(utf8: describe(error))))
      }
    }
  }

  private static func writing(_ entry: @escaping @MainActor () async throws -> Void) -> Phase {
    Phase(isWrite: true) {
      Channel.post(.beganWrite)
      do {
        try await entry()
      } catch {
        return Channel.post(.writeFailed)
      }
      let result = KeydrillLauncher.writeResult
      let isRefusal = type(of: result) == Bool.self && result as? Bool == false
      let isError = type(of: result) == Int32.self && result as? Int32 != 0
      if isRefusal || isError { Channel.post(.writeFailed) }
    }
  }

  private static func reading(
    _ name: String, describesErrors: Bool,
    with entry: (@MainActor () async throws -> (any StringOrData)?)?
  ) -> Phase {
    Phase {
      do {
        let value = try await entry?().map { $0 as? Data ?? Data("\($0)".utf8) }
        Channel.post(.read(secret: name, value: value.map { SecretBytes($0) }))
      } catch {
        // keydrill takes a read with no report to have thrown.
        guard describesErrors else { return }
        Channel.post(.readThrew(secret: name, error: SecretBytes(utf8: describe(error))))
      }
    }
  }

  private static func describe(_ error: any Error) -> String {
    let (kind, text) = ("\(type(of: error))", "\(error)")
    return text.hasPrefix(kind) ? text : "\(kind): \(text)"
  }
}
