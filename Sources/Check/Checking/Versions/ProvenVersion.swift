import DeviceModel
import Probes
import Scenarios
import Wire

/// A version of the app, and what its control run has shown.
struct ProvenVersion {
  let version: Version
  var roles: Roles
  /// What the user has said of how the app starts.
  var givenStart: Start?

  var code: AppCode { version.code }

  /// iOS runs the first steps of a launch with no user there, when it prewarms an app or wakes it.
  var start: Start {
    let early = roles.launch.launch.map(\.probe).filter { !$0.isScreen }
    return givenStart
      ?? (early.contains { $0.effects.overlaps(.keychain) } ? .background : unseenStart)
  }

  /// A library's callers are out of sight.
  private var unseenStart: Start { code.storage.isLibrary ? .unknown : .foreground }

  /// For code that the launch does not run.
  func start(of mover: Probe) -> Start {
    givenStart ?? (code.earlyPath.contains(mover.entity) ? .background : unseenStart)
  }

  /// The steps that end in a background entry point, if they run here.
  func backgroundLaunch(through entry: Probe) throws -> [Call]? {
    let steps = roles.launch.launch.filter { !$0.probe.isScreen } + [Call(entry)]
    let accepted = try version.explore {
      var control = LaunchControl(version)
      return try control.steps(among: steps, on: [Store()] + roles.saves.map(\.store))
    }
    return accepted == steps ? steps : nil
  }

  /// What a first launch and some saves leave. Nil if they do not run to their end.
  func store(after saves: [Call], values: [String: SecretBytes]) throws -> Store? {
    let script = Script(launch: roles.launch.launch, saves: saves)
    let launch = try version.explore { try version.observe(script, on: Store(), values: values) }
    return launch.failure == nil ? launch.after : nil
  }

  /// One of the app's readers that gives a planted value once `script` has run.
  func reading(giving sample: String, after script: Script, on store: Store) throws -> Reading? {
    let finder = ReadingFinder(version: version, launch: script)
    let readings = roles.secrets.flatMap(\.topReadings).filter(\.probe.isDirect)
    return try version.explore {
      try readings.first { try finder.gives(SecretBytes(utf8: sample), by: $0, on: store) == true }
    }
  }

  /// Whether a reader gives a value once the launch has gone on to a call. Nil if either does not run.
  func gives(_ value: SecretBytes, by reading: Reading, after call: Probe, on store: Store) throws
    -> Bool?
  {
    let finder = ReadingFinder(
      version: version, launch: Script(launch: roles.launch.launch + [Call(call)]))
    return try version.explore { try finder.gives(value, by: reading, on: store) }
  }

  /// The readings that give their secret once all of `saves` have been made.
  func survivors(
    among readings: [(name: String, reading: Reading)], of saves: [Call],
    values: [String: SecretBytes]
  )
    throws -> [(name: String, reading: Reading)]
  {
    guard !saves.isEmpty, let store = try store(after: saves, values: values) else { return [] }
    let finder = ReadingFinder(version: version, launch: roles.launch)
    return try version.explore {
      try readings.filter { name, reading in
        try values[name].flatMap { try finder.gives($0, by: reading, on: store) } == true
      }
    }
  }
}
