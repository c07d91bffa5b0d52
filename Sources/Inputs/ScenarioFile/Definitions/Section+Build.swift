extension Section {
  static let build: Section = Section(
    id: "build", noun: "a build",
    keys: [
      Key("id", .text, "Its name in findings, such as a version.", isRequired: true),
      Key("app", .text, "Its bundle id, if not the scenario's."),
      Key("team", .text, "Its team prefix, if not the scenario's."),
      Key("snapshot", .text, "A file of stored state that stands for this build."),
      Key("simulator", .section("simulator"), "An app to run in the iOS simulator."),
      Key("before", .list(Vocabulary.events.shape), "Events ahead of its first launch."),
      Key("processes", .named(.section("process")), "Its extensions, by name."),
    ] + programKeys)

  static let process: Section = Section(
    id: "process", noun: "a process",
    keys: [Key("app", .text, "Its bundle id. Defaults to APP.NAME.")] + programKeys)

  private static let programKeys: [Key] = [
    Key("groups", .list(.text), "Its access groups. The first is the default."),
    Key("entitlements", .text, "A file to take the access groups from."),
    Key("steps", .steps, "What a launch does, as steps."),
    Key("swift", .section("swift"), "What a launch does, as the app's own code."),
    Key(
      "read", .named(.either([.steps, .text])),
      "How it gets each secret: steps that leave it in $value, or a Swift expression."),
    Key(
      "accepts", .named(.text),
      "In place of 'read': Swift, given candidate, that says whether it is the secret."),
    Key(
      "write", .named(.either([.steps, .text])),
      "How it saves each secret: steps given $new, or Swift given new."),
    Key(
      "erase", .named(.either([.steps, .text])),
      "How it signs out or deletes each secret: steps or Swift."),
  ]

  static let swift: Section = Section(
    id: "swift", noun: "'swift'",
    keys: [
      Key("sources", .list(.text), "Files, folders or globs, compiled unmodified."),
      Key("launch", .text, "Swift, run as the body of a main-actor async throws function."),
      Key("exclude", .list(.text), "Files, folders or globs to leave out of the sources."),
      Key("modules", .named(.list(.text)), "The sources of each imported library or stand-in."),
      Key("packages", .list(.text), "Folders of local SwiftPM packages."),
      Key("git", .text, "A tag or commit to take the sources from, or last-release."),
      Key("defines", .list(.text), "Conditions for #if."),
      Key(
        "language", .either([Vocabulary.languages.shape, .integer]), "The language mode, 5 or 6."),
      Key("info", .named(.anything), "Info.plist values."),
      Key("project", .text, "An .xcodeproj, an .xcworkspace, a package or a folder of Swift."),
      Key("target", .text, "The project's target, where it has more than one app or library."),
      Key("configuration", .text, "The build configuration. Defaults to the archived one."),
      Key("checkouts", .list(.text), "More folders in which to find remote dependencies."),
      Key("module", .text, "The app module's name, as keyed archives record it."),
      Key("deploymentTarget", .text, "The oldest iOS whose branches are judged."),
      Key("skip", .list(.text), "Functions, types or modules whose calls are passed over."),
      Key(
        "skipUnrelated", .flag, "Pass over code that cannot run and cannot change what is stored."),
    ])

  static let simulator: Section = Section(
    id: "simulator", noun: "'simulator'",
    keys: [
      Key("app", .text, "The .app folder.", isRequired: true),
      Key("arguments", .list(.text), "Launch arguments."),
    ])

  static let step: Section = Section(
    id: "step", noun: "a step",
    keys: [
      Key("read", target, "Reads the value into $value, or the variable that 'as' names."),
      Key("add", target, "SecItemAdd, or a write to defaults or a file."),
      Key("update", target, "SecItemUpdate of the value, the attributes, or both."),
      Key("verify", target, "Reads and compares; a difference is the outcome mismatch."),
      Key("delete", target, "SecItemDelete, or a removal from defaults or of a file."),
      Key("mark", .either([.integer, .flag]), "Writes the marker."),
      Key("if-marked", .either([.integer, .flag]), "Runs 'then' if the marker is at least this."),
      Key("move", .text, "Moves a secret safely: read, add or update, verify, delete."),
      Key("stop", .anything, "Ends the launch."),
      Key("continue", .anything, "Does nothing."),
      Key("as", .text, "The variable that a read fills."),
      Key(
        "value", .bytes,
        "Text, $NAME, $random, or $SECRET in any build but the last. ${NAME} goes inside text."),
      Key("set", target, "The attributes that an update gives the item."),
      Key("equals", .bytes, "What a verify expects."),
      Key("then", .steps, "Runs after success."),
      Key("else", .steps, "Runs when the marker is not set."),
      Key("catch", .named(.steps), "Steps for each failure: a status, mismatch or any."),
    ])

  /// `SECRET.from`, `SECRET.to` or a mapping.
  private static let target: Shape = .either([.text, .place])
}
