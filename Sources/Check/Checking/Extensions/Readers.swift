import Basics
import DeviceModel
import Probes
import Wire

/// The calls by which a program gets a value that another program has saved.
struct Readers {
  /// A value, and a device that has it.
  struct Sample {
    let value: SecretBytes
    let store: Store
  }

  let proven: ProvenVersion
  private let finder: ReadingFinder
  private var code: AppCode { proven.code }

  /// Those that the program calls.
  var probes: [Probe] { proven.roles.readers.filter(code.isCalled) }

  init(_ proven: ProvenVersion) {
    self.proven = proven
    finder = ReadingFinder(version: proven.version, launch: proven.roles.launch)
  }

  /// The highest of those that give the value and are nearest to what the program itself does.
  func readings(of sample: Sample) throws -> [Reading] {
    let all = try proven.version.explore {
      try probes.compactMap { try reading(of: sample, by: $0) }
    }
    let nearest = all.filter { $0.probe.distance == all.map(\.probe.distance).min() }
    return code.topmost(nearest, by: \.probe)
  }

  /// What has become of `readings`, which gave the value in the program's `earlier` version.
  ///
  /// `fresh` is the same secret as the new code saves it.
  func fate(of readings: [Reading], in earlier: Readers, given sample: Sample, fresh: Sample?)
    throws -> Pairing.Fate
  {
    let givers = try self.readings(of: sample)
    let fates = try proven.version.explore {
      try readings.compactMap { try fate(of: $0, given: sample, beside: givers) }
    }
    if let worst = fates.min(by: { $0.mildness < $1.mildness }) { return worst }
    if let giver = givers.first { return .read(giver, isGiven: true) }
    if let asker = try fresh.flatMap({ try self.readings(of: $0).first }) {
      return .read(asker, isGiven: false)
    }
    let known = Set(earlier.code.probes.filter(earlier.code.isCalled).map(\.key))
    let added = code.probes.first {
      $0.effects.overlaps(.reads) && code.isCalled($0) && !known.contains($0.key)
    }
    guard let added else { return .gone(staysBehind: false) }
    let reason = "nothing reads it any more, and \(added.title) is new, so it may have been renamed"
    return .doubtful(NoVerdict(reason, at: added.entity.position))
  }

  /// The device after a launch of the program that makes these calls. Nil if it does not end.
  func store(after calls: [Call], on store: Store) throws -> Store? {
    let script = Script(launch: proven.roles.launch.launch + calls)
    let launch = try proven.version.explore {
      try proven.version.observe(script, on: store, seed: 2)
    }
    return launch.failure == nil ? launch.after : nil
  }

  /// Nil if the program no longer makes that call.
  private func fate(of earlier: Reading, given sample: Sample, beside givers: [Reading]) throws
    -> Pairing.Fate?
  {
    guard let same = code.probes.first(where: { $0.key == earlier.probe.key }), code.isCalled(same)
    else { return nil }
    let assumed = Reading(
      call: earlier.call.moved(to: same), answer: earlier.answer, path: earlier.path)
    let launch = try finder.observe(sample.value, by: assumed, on: sample.store)
    if launch.stop != nil, let obstacle = proven.version.obstacle(in: launch, running: same) {
      return .doubtful(obstacle)
    }
    if launch.reads.values.contains(.value(sample.value)) { return .read(assumed, isGiven: true) }
    // Its result may have another shape, or its caller may now look elsewhere too.
    let other =
      try reading(of: sample, by: same)
      ?? givers.first { $0.probe.entity == same.entity || code.leads(from: $0.probe, to: same) }
    return .read(other ?? assumed, isGiven: other != nil)
  }

  private func reading(of sample: Sample, by probe: Probe) throws -> Reading? {
    guard let parts = try finder.parts(of: Call(probe), on: sample.store)?.parts else { return nil }
    return try ReadingFinder.reading(of: sample.value, among: parts, from: Call(probe))
      ?? finder.acceptors(of: sample.value, among: [probe], on: sample.store).first
  }
}

extension Pairing.Fate {
  var mildness: Int {
    switch self {
    case .read(_, isGiven: false): 0
    case .doubtful: 1
    case .read, .gone: 2
    }
  }
}
