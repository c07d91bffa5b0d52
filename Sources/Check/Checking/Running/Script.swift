import Probes
import Wire

/// A probe, and the text that each of its inputs is given.
struct Call: Hashable {
  enum Input: Hashable {
    case fixed(String)
    /// The value of the secret with this name.
    case secret(String)
    /// What a `write` is to store.
    case new
    /// What an `accepts` is offered.
    case candidate
  }

  /// What names a user or a server. It has capitals, since some code drops them.
  static let firstID: String = "Ann.Lee@Example.com"
  static let secondID: String = "Bo.Wu@Example.org"

  let probe: Probe
  /// In the order of the probe's inputs.
  var inputs: [Input]

  init(_ probe: Probe, giving input: (String) -> Input = { _ in .fixed(firstID) }) {
    self.probe = probe
    inputs = probe.inputs.map(input)
  }

  subscript(name: String) -> Input? {
    probe.inputs.firstIndex(of: name).map { inputs[$0] }
  }

  func replacing(_ old: Input, with new: Input) -> Call {
    var call = self
    call.inputs = inputs.map { $0 == old ? new : $0 }
    return call
  }

  var forSecondID: Call { replacing(.fixed(Self.firstID), with: .fixed(Self.secondID)) }
}

/// A call, and how a secret is got from its result.
struct Reading: Hashable {
  var call: Call
  var answer: ProbeCall.Answer = .parts
  var path: String = ""
  /// For `holds`, all of the text that the secret was found in.
  var holder: SecretBytes?

  var probe: Probe { call.probe }

  /// Whether it can only tell that a value is the secret.
  var takesCandidate: Bool { answer == .holds || answer == .accepts }

  /// The same in two versions of the app while the declaration and the field keep their names.
  var key: String { probe.key + " " + path }

  var forSecondID: Reading { Reading(call: call.forSecondID, answer: answer, path: path) }
}

/// What one version of the app does in a story.
struct Script {
  var launch: [Call] = []
  /// What the user does once the launch has settled.
  var saves: [Call] = []
  /// Each by the name of its secret.
  var reads: [String: Reading] = [:]
  var writes: [String: Call] = [:]
  var erases: [String: Call] = [:]

  /// Whether the launch has steps that run with no user there, and others that wait for one.
  var hasMixedLaunch: Bool {
    launch.contains(where: \.probe.isScreen) && launch.contains { !$0.probe.isScreen }
  }

  var calls: [Call] {
    launch + saves + reads.values.map(\.call) + writes.values + erases.values
  }

  func launches(_ probe: Probe) -> Bool { launch.contains { $0.probe == probe } }

  func saving(_ saves: Call...) -> Script {
    var script = self
    script.saves += saves
    return script
  }

  func reading(_ reading: Reading, as name: String) -> Script {
    var script = self
    script.reads[name] = reading
    return script
  }
}
