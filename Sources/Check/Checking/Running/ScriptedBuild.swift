import Basics
import Probes
import Scenarios
import SwiftHost
import Wire

/// A version of the app, whose launch, reads and writes are the probes that a script names.
struct ScriptedBuild: Build {
  private struct Entry: Sendable {
    let call: ProbeCall
    /// The position of each input that is not fixed, and the secret whose value goes there.
    let secrets: [Int: String]
    let new: Set<Int>
    let needsScreen: Bool

    init(_ call: Call, number: Int) {
      let inputs = call.inputs.enumerated()
      var wire = ProbeCall(probe: UInt64(number), inputs: call.inputs.map(\.fixedBytes))
      wire.settles = !call.probe.returnsValue
      self.call = wire
      secrets = Dictionary(
        uniqueKeysWithValues: inputs.compactMap { at, input in
          input.secretName.map { (at, $0) }
        })
      new = Set(inputs.filter { $0.element == .new }.map(\.offset))
      needsScreen = call.probe.isScreen
    }

    func filled(from request: LaunchRequest) -> ProbeCall {
      var call = call
      for (position, name) in secrets { call.inputs[position] = request.secrets[name] }
      for position in new { call.inputs[position] = request.write?.value }
      return call
    }
  }

  private let whole: SwiftBuild
  private let log: CallLog
  private let launch: [Entry]
  private let saves: [Entry]
  private let reads: [String: ProbeCall]
  private let writes: [String: Entry]
  private let erases: [String: Entry]
  private let hasMixedLaunch: Bool

  var observesLock: Bool { whole.observesLock }
  var observesDates: Bool { whole.observesDates }
  var deploymentTarget: OSVersion? { whole.deploymentTarget }

  /// `numbers` gives each probe's position among those that `whole` was compiled with.
  init(_ script: Script, of whole: SwiftBuild, numbers: [Probe: Int], log: CallLog) {
    func entry(_ call: Call) -> Entry { Entry(call, number: numbers[call.probe, default: 0]) }
    self.whole = whole
    self.log = log
    launch = script.launch.map(entry)
    saves = script.saves.map(entry)
    writes = script.writes.mapValues(entry)
    erases = script.erases.mapValues(entry)
    hasMixedLaunch = script.hasMixedLaunch
    reads = script.reads.mapValues { reading in
      var call = entry(reading.call).call
      (call.answer, call.path) = (reading.answer, reading.path)
      return call
    }
  }

  func start(_ request: LaunchRequest) throws -> any Launch {
    var script = ProbeScript()
    let hasScreen = request.isProtectedDataAvailable || !hasMixedLaunch
    script.launch = launch.filter { hasScreen || !$0.needsScreen }.map { step in
      var call = step.filled(from: request)
      call.settles = false
      return call
    }
    script.saves = saves.map { $0.filled(from: request) }
    script.reads = reads
    script.write = request.write.flatMap { writes[$0.secret] }?.filled(from: request)
    script.erase = request.erase.flatMap { erases[$0] }?.filled(from: request)
    var request = request
    request.script = script
    return LoggedLaunch(try whole.start(request), reader: whole.lineReader, log: log)
  }

  func frames(at site: CallSite) -> [SourceFrame] {
    whole.frames(at: site).filter { $0.position.file != SwiftBuild.probeFile }
  }
}

extension Call.Input {
  fileprivate var fixedBytes: SecretBytes? {
    if case .fixed(let text) = self { SecretBytes(utf8: text) } else { nil }
  }

  var secretName: String? {
    if case .secret(let name) = self { name } else { nil }
  }
}
