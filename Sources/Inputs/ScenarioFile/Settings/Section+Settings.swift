extension Section {
  /// Those of `.keydrill.yml`, the top level first.
  static let ofSettings: [Section] = [.settings, .waiver]

  static let settings: Section = Section(
    id: "settings", noun: "the settings",
    keys: [
      Key("target", .text, "The target, where more than one could be meant."),
      Key("configuration", .text, "The build configuration. Defaults to the archived one."),
      Key("checkouts", .list(.text), "More folders in which to find remote dependencies."),
      Key("skip", .list(.text), "Functions, types or modules whose calls are passed over."),
      Key(
        "start", Vocabulary.starts.shape,
        "Whether the launch can run with no user there, and so before the first unlock."),
      Key("launch", .text, "Swift, run in place of the app's launch."),
      Key("baseline", .list(.text), "The git refs or folders to update from, or none."),
      Key("releases", .integer, "Update from each of the last N releases. Defaults to 1."),
      Key("allow", .list(.section("waiver")), "What is shown and does not fail the gate."),
      Key("$schema", .text, "Where an editor finds this schema. keydrill does not use it."),
    ])

  static let waiver: Section = Section(
    id: "waiver", noun: "an entry of 'allow'",
    keys: [
      Key("check", Vocabulary.checks.shape, "The check whose findings are allowed."),
      Key("secret", .text, "Only findings about this secret."),
      Key("reason", .text, "Why it is acceptable.", isRequired: true),
      Key("notJudged", .text, "In place of 'check': a site or a secret that may go unjudged."),
    ])
}
