import Apps
import Basics
import Declarations
import DeviceModel
import OSSupport
import Probes
import Scenarios
import SwiftHost

/// Runs one extension of an app against one baseline, as far as the stories that are to be drilled.
struct ExtensionTrial {
  enum State {
    /// Neither it nor its app has changed, so nothing is compiled.
    case unchanged
    /// All that has changed in it is code which a large app has run too, to the same effect as before.
    case judgedInApp
    case run(new: ProvenVersion, old: ProvenVersion?)
    case stopped(NoVerdict)
  }

  let current: ExtensionCode
  let earlier: ExtensionCode?
  let app: AppCode
  let baseline: AppCode?
  private(set) var state: State = .unchanged
  private(set) var stories: [Story] = []
  private(set) var doubts: [(secret: String, reason: NoVerdict)] = []
  /// Of the secrets that only the extension uses.
  private(set) var ownSecrets: Comparison?
  /// The secrets in its reach that the new app keeps somewhere else, or in another form.
  private(set) var altered: [String] = []

  private static let notRun: NoVerdict = NoVerdict(
    "its storage code has changed, and keydrill does not run a watch app or an App Clip\nhelp: try the update on a device, and waive it"
  )

  var isSame: Bool { current.fingerprint == earlier?.fingerprint }

  /// After the app's own trial has run.
  static func all(beside trial: UpdateTrial, host: HostOptions) throws -> [ExtensionTrial] {
    let current = trial.code.extensions
    let versions = ExtensionVersions(beside: trial, host: host)
    let baselines = trial.baselines.filter { $0.app.client.app == trial.code.app.client.app }
    let compared: [AppCode?] = trial.baselines.isEmpty ? [nil] : baselines
    var drilled: [ExtensionStories.Meeting] = []
    return try compared.flatMap { baseline -> [ExtensionTrial] in
      let earlier = baseline?.extensions ?? []
      let comparison = trial.comparisons.first { $0.old.code === baseline }
      return try current.compactMap { code -> ExtensionTrial? in
        var own = ExtensionTrial(
          current: code, earlier: code.predecessor(among: earlier, besides: current),
          app: trial.code, baseline: baseline)
        guard baseline != nil || own.hasOwnMoves else { return nil }
        guard !own.isUntouched else { return own }
        if let comparison, try own.isJudged(by: comparison) {
          own.state = .judgedInApp
        } else if code.hasOwnKeychain {
          own.state = own.earlier == nil ? .judgedInApp : .stopped(notRun)
        } else {
          try own.run(with: versions, beside: comparison, drilled: &drilled)
        }
        return own
      }
    }
  }

  private var isUntouched: Bool {
    isSame && baseline?.fingerprints.everything == app.fingerprints.everything
  }

  private func isJudged(by comparison: Comparison) throws -> Bool {
    guard app.storage.isLarge || current.hasOwnKeychain, current.watchCode == earlier?.watchCode,
      let now = try? current.code.get(),
      let before = try? earlier?.code.get(),
      now.app.client == before.app.client, comparison.isAlikeWhenRun,
      now.sources.foreignKeychainFiles.map(\.hash)
        == before.sources.foreignKeychainFiles.map(\.hash),
      try !Handover.all(in: comparison).contains(where: \.isAltered)
    else { return false }
    let (own, shared) = (
      now.changedCode(since: before), app.changedCode(since: comparison.old.code)
    )
    // A name that is no longer spelled out may now come from the bundle, which is another here.
    return own.isSubset(of: shared) && now.storageLiterals == before.storageLiterals
      && now.storageSettings == before.storageSettings
  }

  /// With no baseline only moves are judged, and the app's trial has judged those that it shares.
  private var hasOwnMoves: Bool {
    let shared = Set(app.movers.map(\.title))
    return (try? current.code.get())?.movers.contains { !shared.contains($0.title) } == true
  }

  private mutating func run(
    with versions: ExtensionVersions, beside comparison: Comparison?,
    drilled: inout [ExtensionStories.Meeting]
  ) throws {
    let handovers = try comparison.map(Handover.all) ?? []
    let client = (try? earlier?.code.get())?.app.client
    altered = handovers.filter { $0.isAltered && client.map($0.isInReach) != false }
      .map(\.secret.name)
    let outcome = try NoVerdict.catching {
      let (new, old) = try versions.proven(current.code.get(), against: earlier?.code.get())
      if let comparison {
        let written = try ExtensionStories(
          current.name, new: new, old: old, handovers: handovers, in: comparison, besides: drilled)
        (stories, doubts, drilled) = (written.stories, written.doubts, written.drilled)
      }
      if let old { try followOwnSecrets(from: old, to: new, beside: comparison) }
      return State.run(new: new, old: old)
    }
    switch outcome {
    case .success(let reached): state = reached
    case .failure(let reason): state = .stopped(reason)
    }
  }

  private mutating func followOwnSecrets(
    from old: ProvenVersion, to new: ProvenVersion, beside comparison: Comparison?
  ) throws {
    let saves = try ExtensionSaves(old: old, new: new, beside: comparison)
    doubts += saves.doubts
    guard !saves.comparison.old.roles.saves.isEmpty else { return }
    ownSecrets = saves.comparison
    stories += try ReleaseStories(saves.comparison).stories()
  }
}
