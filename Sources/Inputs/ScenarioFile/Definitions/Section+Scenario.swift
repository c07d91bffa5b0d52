extension Section {
  static let scenario: Section = Section(
    id: "scenario", noun: "a scenario",
    keys: [
      Key("name", .text, "What the scenario shows. Defaults to the file's name."),
      Key("app", .text, "The bundle id. Defaults to com.example.app."),
      Key("team", .text, "The team prefix. Defaults to TEAMID0000."),
      Key(
        "secrets", .either([.named(.section("secret")), .list(.text)]),
        "The values that the update must not lose. A list of names has auto for every place."),
      Key("marker", .section("marker"), "What says \"done\" in UserDefaults."),
      Key(
        "builds", .list(.section("build")), "Oldest first. The last is under test.",
        isRequired: true),
      Key("upgrades", Vocabulary.skipsBuilds.shape, "Whether a user may skip builds (all) or not."),
      Key("rollback", .flag, "Also install the previous build again after the last one ran."),
      Key(
        "allow", .list(.section("allowance")), "Findings that are shown and do not fail the gate."),
      Key("warn", .list(Vocabulary.checks.shape), "Checks whose findings are only warnings."),
      Key("reproduces", .list(Vocabulary.checks.shape), "A known bug: passes when all these fail."),
      Key("ignore", .list(.place), "Places that may change freely, such as a launch counter."),
      Key(
        "faults", .either([.list(Vocabulary.faults.shape), .choice(["all"])]),
        "The fault kinds to inject. Defaults to all."),
      Key(
        "start", Vocabulary.starts.shape,
        "Whether the launch can run with no user there, and so before the first unlock."),
      Key("variables", .named(.text), "Values for $(NAME) in entitlements and groups."),
      Key("tags", .list(.text), "For --tag and --skip-tag."),
      Key("$schema", .text, "Where an editor finds this schema. keydrill does not use it."),
    ])

  static let secret: Section = Section(
    id: "secret", noun: "a secret",
    keys: [
      Key("from", placeOrAuto, "Where the first build leaves it.", isRequired: true),
      Key("to", placeOrAuto, "Where the last build must put it. Without this it must stay."),
      Key("value", .bytes, "8 bytes or more. Defaults to 32 characters drawn from --seed."),
      Key(
        "generated", .flag, "The app makes the value: it is what the first build's 'read' gives."),
      Key("keep", .flag, "The copy at 'from' is left behind on purpose."),
      Key("mayKeepClass", .flag, "A fault that only leaves it with its old class is a warning."),
      Key(
        "readInBackground", .flag, "The app reads it on a locked device, and must still be able to."
      ),
      Key("expect", Vocabulary.isGone.shape, "With gone, the app must no longer offer it."),
      Key("secureEnclaveKey", .flag, "It is a Secure Enclave key, held only while it can be used."),
    ])

  private static let placeOrAuto: Shape = .either([.place, .choice(["auto"])])

  static let wildcard: Section = Section(
    id: "wildcard", noun: "a wildcard",
    keys: [Key("any", .flag, "Any value, such as a generated one.", isRequired: true)])

  static let bytes: Section = Section(
    id: "bytes", noun: "a value",
    keys: [
      Key("base64", .text, "The bytes, in Base64."),
      Key("file", .text, "A file that holds the bytes, relative to the scenario."),
    ])

  static let marker: Section = Section(
    id: "marker", noun: "the marker",
    keys: [
      Key("key", .text, "Its key in UserDefaults.", isRequired: true),
      Key("version", .integer, "This number or a higher one says \"done\"."),
      Key("value", .text, "The Bool or text that says \"done\", in place of a version."),
      Key("suite", .text, "Its suite. Defaults to the standard defaults."),
    ])

  static let allowance: Section = Section(
    id: "allowance", noun: "an entry of 'allow'",
    keys: [
      Key(
        "check", Vocabulary.checks.shape, "The check whose findings are allowed.", isRequired: true),
      Key("reason", .text, "Why they are acceptable.", isRequired: true),
      Key("secret", .text, "Only findings about this secret."),
      Key("fault", Vocabulary.faults.shape, "Only findings that need a fault of this kind."),
      Key("build", .text, "Only findings in the build with this id."),
    ])
}
