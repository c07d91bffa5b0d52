import Foundation
import Wire

extension KeydrillEntries {
  /// The entries that run the probes which a script names.
  func following(_ script: ProbeScript, in order: LaunchOrder) -> KeydrillEntries {
    var entries = self
    entries.launch = {
      for step in script.launch { _ = try? await result(of: step) }
      if !script.saves.isEmpty { await KeydrillProbe.settle() }
      for save in script.saves { _ = try? await result(of: save) }
    }
    for name in order.writes.keys {
      entries.writes[name] = { _ in try await perform(script.write) }
    }
    if let name = order.erase { entries.erases[name] = { try await perform(script.erase) } }
    for (name, call) in script.reads {
      switch call.answer {
      case .parts:
        entries.reads[name] = {
          Data(ResultPart.encode(ResultWalk(try await result(of: call)).parts))
        }
      case .part:
        entries.reads[name] = { KeydrillProbe.part(call.path, of: try await result(of: call)) }
      case .holds:
        entries.accepts[name] = { KeydrillProbe.finds($0, in: try await result(of: call)) }
      case .accepts:
        entries.accepts[name] = { KeydrillProbe.isYes(try await result(of: call, candidate: $0)) }
      }
    }
    return entries
  }

  @MainActor private func perform(_ action: ProbeCall?) async throws {
    guard let action else { return }
    KeydrillLauncher.writeResult = try await result(of: action) ?? ()
  }

  @MainActor private func result(of call: ProbeCall, candidate: String = "") async throws -> Any? {
    let result = try await probes[Int(call.probe)](call.inputs.map { $0?.exposedText ?? candidate })
    if call.settles { await KeydrillProbe.settle() }
    return result
  }
}
