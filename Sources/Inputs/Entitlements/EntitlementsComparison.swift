import Basics

/// What changed in keychain access between two builds, for the app and each extension.
package struct EntitlementsComparison: Encodable, Sendable {
  /// A file or bundle, and what the user said about its identity.
  package struct Input: Sendable {
    package var path: String
    package var team: String?
    package var app: String?
    /// What its project gives. The variables of both inputs override them.
    package var variables: [String: String] = [:]

    package init(_ path: String, team: String? = nil, app: String? = nil) {
      self.path = path
      self.team = team
      self.app = app
    }

    package func namesApp(given variables: [String: String]) -> Bool {
      app != nil || SourceEntitlements.appNames.contains { variables[$0] != nil }
    }

    package func namesTeam(given variables: [String: String]) -> Bool {
      let names = ["DEVELOPMENT_TEAM"] + SourceEntitlements.prefixNames
      return team != nil || names.contains { variables[$0] != nil }
    }
  }

  package var app: BundleChange
  package var extensions: [BundleChange] = []
  package var notes: [String] = []

  /// Whether the app or an extension loses a group.
  package var losesGroup: Bool { ([app] + extensions).contains { !$0.groups.lost.isEmpty } }

  package init(old: Input, new: Input, variables: [String: String]) throws(InputErrors) {
    let inputs = [old, new]
    var results = inputs.map { Self.read($0, variables) }
    var notes: [String] = []
    // A source file names no team or app, so it takes those of a signed build beside it.
    let signed = results.map { (try? $0.get()).flatMap { $0.statesIdentifier ? $0 : nil } }
    for side in 0...1 where signed[side] == nil {
      var input = inputs[side]
      guard let other = signed[1 - side], input.team == nil || input.app == nil else { continue }
      input.team = input.team ?? (variables["DEVELOPMENT_TEAM"] == nil ? other.team : nil)
      if !input.namesApp(given: variables) { input.app = other.bundleID }
      results[side] = Self.read(input, variables)
      notes.append(
        "\(input.path) names no team or bundle id; where none was given, that of the other build is assumed"
      )
    }
    var builds: [AppEntitlements] = []
    var errors: [InputError] = []
    for result in results {
      switch result {
      case .success(let build): builds.append(build)
      case .failure(let error): if !errors.contains(error) { errors.append(error) }
      }
    }
    guard errors.isEmpty else { throw InputErrors(errors) }
    self.init(old: builds[0], new: builds[1])
    self.notes = notes + self.notes
    if builds.contains(where: \.usesStandInTeam) { try refuseToGuessTeam() }
    if builds.contains(where: \.usesStandInApp) { try refuseToGuessApp(builds[0], builds[1]) }
  }

  package init(old: AppEntitlements, new: AppEntitlements) {
    app = BundleChange(old: old, new: new)
    for (side, build) in [("old", old), ("new", new)] {
      notes += build.notes.map { "\(side) build: \($0)" }
      for nested in build.extensions ?? [] {
        notes += nested.notes.map { "\(side) \(nested.path): \($0)" }
      }
    }
    if old.usesStandInTeam || new.usesStandInTeam {
      notes.append(
        "\(AppEntitlements.standInTeam) stands for the team prefix; --team gives the real one")
    }
    if old.usesStandInApp || new.usesStandInApp {
      notes.append(
        "\(AppEntitlements.standInApp) stands for the bundle id; --app gives the real one, whose group the app always has"
      )
    }
    if let before = old.extensions, let after = new.extensions {
      let reachable = Set(([new] + after).flatMap(\.groups))
      extensions = Self.pair(before, after).map { old, new in
        var change = BundleChange(old: old, new: new)
        // A removed extension takes its own group along, and only a declared one can be missed.
        if new == nil {
          change.groups.lost.removeAll {
            reachable.contains($0) || $0 == old?.applicationIdentifier
          }
        }
        return change
      }
    } else if (old.extensions ?? new.extensions)?.isEmpty == false {
      notes.append("extensions were not compared, because only one input is a whole app")
    }
  }

  package func encode(to encoder: any Encoder) throws {
    try app.encode(to: encoder)
    var container = encoder.container(keyedBy: Key.self)
    try container.encode(1, forKey: .format)
    try container.encode(losesGroup ? "fail" : "pass", forKey: .verdict)
    try container.encode(extensions, forKey: .extensions)
    try container.encode(notes, forKey: .notes)
  }

  private enum Key: CodingKey {
    case format, verdict, extensions, notes
  }

  private static func read(
    _ input: Input, _ variables: [String: String]
  ) -> Result<AppEntitlements, InputError> {
    Result { () throws(InputError) in
      try EntitlementsReader.read(
        input.path, team: input.team, app: input.app,
        variables: input.variables.merging(variables) { $1 })
    }
  }

  /// Pairs by bundle id, then by path, then by the id's last part, since any of them may change.
  private static func pair(
    _ old: [AppEntitlements], _ new: [AppEntitlements]
  ) -> [(AppEntitlements?, AppEntitlements?)] {
    let names: [(AppEntitlements) -> String?] = [
      \.bundleID, \.path, { $0.bundleID?.split(separator: ".").last.map(String.init) },
    ]
    var partners = [AppEntitlements?](repeating: nil, count: old.count)
    var unpaired = new
    for name in names {
      for index in old.indices where partners[index] == nil && name(old[index]) != nil {
        let match = unpaired.firstIndex { name($0) == name(old[index]) }
        partners[index] = match.map { unpaired.remove(at: $0) }
      }
    }
    return zip(old, partners).map { ($0, $1) } + unpaired.map { (nil, $0) }
  }
}
