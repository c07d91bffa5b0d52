import Drill
import Results
import Testing

private let move = "{ move: token }"
private let read = "{ read: token.from, as: value }"
private let add = "{ add: token.to, value: $value, catch: { duplicate: continue } }"
private let verify = "{ verify: token.to, equals: $value }"
private let delete = "{ delete: token.from }"
private let marker = "marker: { key: schema, version: 2 }"
private let inPlace = "{ service: old, account: token }"
private let inDefaults = "{ defaults: token }"
private let synced = "{ service: old, account: token, synchronizable: true }"
private let save =
  "[{ update: token.to, value: $new, catch: { notFound: [{ add: token.to, value: $new }] } }]"
private let parkInDefaults =
  "write: { token: [{ add: \(inDefaults), value: $new }, \(delete), { add: token.to, value: $new }, "
  + "{ delete: \(inDefaults) }] }"

private let forgetOld = "{ delete: token.from, catch: { notFound: continue } }"
private let forgetNew = "{ delete: token.to, catch: { notFound: continue } }"

private func signOut(_ steps: String) -> String {
  update(secret: "keep: true", steps: "\(read), \(add)", build: "erase: { token: [\(steps)] }")
}

/// The old build stores the token twice: bare, and in an envelope beside a refresh token.
private let envelopeDropped = """
  secrets: { token: { from: \(inPlace) } }
  builds:
    - id: "1"
      steps:
        - { add: token.from, value: $token }
        - { add: { defaults: session }, value: '{"access": "${token}", "refresh": "rt-0123456789"}' }
    - { id: "2", steps: [{ delete: { defaults: session } }] }
  """

struct CheckCase: CustomTestStringConvertible {
  let check: Check
  let status: CheckStatus
  let testDescription: String
  let yaml: String

  init(_ check: Check, _ status: CheckStatus, _ name: String, _ yaml: String) {
    (self.check, self.status, self.yaml) = (check, status, yaml)
    testDescription = "\(check) is \(status) when \(name)"
  }
}

private let cases: [CheckCase] = [
  .init(.readable, .pass, "the secret moves", update(steps: move)),
  .init(.readable, .fail, "nothing moves it", update(steps: read)),
  .init(
    .readable, .fail, "it has another protection class",
    update(
      to: "{ service: new, account: token, accessible: afterFirstUnlock }",
      steps: "\(read), { add: { service: new, account: token }, value: $value }")),
  .init(
    .readable, .fail, "an undeclared class is weaker than the old one",
    update(
      from: "{ service: old, account: token, accessible: whenUnlockedThisDeviceOnly }",
      steps: "\(read), \(add), \(verify), \(delete)")),
  .init(
    .readable, .pass, "move keeps the old class",
    update(
      from: "{ service: old, account: token, accessible: whenUnlockedThisDeviceOnly }", steps: move)
  ),
  .init(
    .readable, .fail, "the team changes",
    update(to: nil, steps: "continue", build: "team: OTHERTEAM0")),
  .init(
    .readable, .fail, "read looks in the old place",
    update(steps: move, build: "read: { token: [\(read)] }")),
  .init(
    .readable, .fail, "a secret that should be gone outlives a reinstall",
    update(to: nil, secret: "expect: gone", steps: "continue", build: "before: [reinstall]")),
  .init(
    .readable, .pass, "a secret that should be gone is wiped",
    update(to: nil, secret: "expect: gone", steps: delete, build: "before: [reinstall]")),
  .init(
    .readable, .fail, "a groupless read can find a stale item at either end of the order",
    update(
      to: nil,
      steps: "{ add: { service: old, account: token, group: TEAMID0000.b }, value: stale-value }",
      build:
        "groups: [TEAMID0000.b], read: { token: [{ read: { service: old, account: token }, as: value }] }"
    )),
  .init(
    .readable, .fail, "only the second launch reads the wrong place",
    update(
      to: nil, steps: "{ if-marked: 2, then: [{ mark: 3 }], else: [{ mark: 2 }] }",
      build: "read: { token: [{ if-marked: 3, else: [\(read)] }] }", top: marker)),
  .init(
    .order, .pass, "add, verify, delete", update(steps: "\(read), \(add), \(verify), \(delete)")),
  .init(.order, .fail, "the copy is not read back", update(steps: "\(read), \(add), \(delete)")),
  .init(
    .order, .fail, "the copy is read back and not compared",
    update(steps: "\(read), \(add), { read: token.to, as: copy }, \(delete)")),
  .init(
    .order, .pass, "one update carries it along",
    update(steps: "{ update: token.from, set: token.to }")),
  .init(
    .order, .fail, "the verified copy is gone again",
    update(steps: "\(read), \(add), \(verify), { delete: token.to }, \(delete), \(add)")),
  .init(
    .order, .pass, "it goes through a verified staging item",
    update(
      steps: """
        \(read), { add: { service: stage, account: a }, value: $value, catch: { duplicate: continue } }, \
        { verify: { service: stage, account: a }, equals: $value }, \(delete), \(add)
        """)),
  .init(.idempotent, .pass, "the second launch does nothing", update(steps: move)),
  .init(
    .idempotent, .fail, "each launch mints an item",
    update(
      steps:
        "\(move), { add: { service: s, account: a }, value: $random, catch: { duplicate: [{ update: { service: s, account: a }, value: $random }] } }"
    )),
  .init(
    .idempotent, .pass, "that item is ignored",
    update(
      steps:
        "\(move), { add: { service: s, account: a }, value: $random, catch: { duplicate: [{ update: { service: s, account: a }, value: $random }] } }",
      top: "ignore: [{ service: s, account: a }]")),
  .init(.preserved, .pass, "the secret moves", update(steps: move)),
  .init(.preserved, .fail, "it is deleted first", update(steps: "\(read), \(delete), \(add)")),
  .init(
    .preserved, .fail, "a power loss drops the copy in defaults",
    update(to: inDefaults, steps: move, top: "faults: [power-loss]")),
  .init(
    .preserved, .pass, "only crashes strike that move",
    update(to: inDefaults, steps: move, top: "faults: [crash]")),
  .init(
    .preserved, .fail, "sealed defaults look like a first launch",
    """
    secrets: { token: { from: { service: old, account: token } } }
    builds:
      - { id: "1", steps: [{ add: token.from, value: $token }, { add: { defaults: seen }, value: "yes" }] }
      - { id: "2", steps: [{ read: { defaults: seen }, catch: { notFound: [\(delete)] } }] }
    """),
  .init(
    .preserved, .fail, "a restore drops a device-only item",
    update(
      from: "{ service: old, account: token, accessible: whenUnlockedThisDeviceOnly }", to: nil,
      steps: "continue", build: "before: [restoreToNewDevice]")),
  .init(
    .preserved, .fail, "a failed prompt resets the app",
    update(
      from: "{ service: old, account: token, accessControl: [biometryAny] }", to: nil,
      steps: "{ read: token.from, catch: { authFailed: [\(delete)] } }")),
  .init(
    .preserved, .fail, "re-enrolment kills a Secure Enclave key",
    update(
      from:
        "{ class: key, tag: signer, tokenID: secureEnclave, accessControl: [privateKeyUsage, biometryCurrentSet] }",
      to: nil, steps: "continue", build: "before: [biometryReenrolled]")),
  .init(
    .preserved, .pass, "the key accepts any biometry",
    update(
      from:
        "{ class: key, tag: signer, tokenID: secureEnclave, accessControl: [privateKeyUsage, biometryAny] }",
      to: nil, steps: "continue", build: "before: [biometryReenrolled]")),
  .init(.recovers, .pass, "the move resumes", update(steps: move)),
  .init(
    .recovers, .fail, "the marker comes first",
    update(steps: "{ if-marked: 2, then: [stop] }, { mark: 2 }, \(move)", top: marker)),
  .init(.recovers, .skipped, "the secret is unreadable anyway", update(steps: read)),
  .init(.cleanup, .pass, "the source is deleted", update(steps: move)),
  .init(.cleanup, .fail, "the source stays", update(steps: "\(read), \(add)")),
  .init(
    .cleanup, .pass, "it is kept on purpose", update(secret: "keep: true", steps: "\(read), \(add)")
  ),
  .init(
    .cleanup, .warn, "a fault leaves a copy in the keychain",
    update(steps: "\(read), { add: token.to, value: $value }, \(verify), \(delete)")),
  .init(
    .cleanup, .fail, "a fault leaves a copy in defaults",
    update(
      from: inDefaults, steps: "\(read), { add: token.to, value: $value }, \(verify), \(delete)")),
  .init(
    .marker, .pass, "it is set last and not trusted",
    update(steps: "\(move), { mark: 2 }", top: marker)),
  .init(.marker, .fail, "it is never set", update(steps: move, top: marker)),
  .init(
    .marker, .fail, "it is trusted",
    update(steps: "{ if-marked: 2, then: [stop] }, \(move), { mark: 2 }", top: marker)),
  .init(.marker, .skipped, "there is none", update(steps: move)),
  .init(.bystanders, .pass, "calls name their item", update(steps: move)),
  .init(
    .bystanders, .fail, "a whole class is deleted",
    update(
      from: inDefaults,
      steps: "{ delete: { class: genericPassword }, catch: { any: continue } }, \(move)")),
  .init(.secrecy, .pass, "defaults is a declared place", update(from: inDefaults, steps: move)),
  .init(
    .secrecy, .fail, "a backup goes to defaults",
    update(steps: "\(read), { add: { defaults: backup }, value: $value }, \(move)")),
  .init(
    .secrecy, .fail, "a backup goes to a file",
    update(steps: "\(read), { add: { file: Documents/backup }, value: $value }, \(move)")),
  .init(.completes, .pass, "steps end", update(steps: move)),
  .init(
    .absence, .warn, "read swallows errors",
    update(
      to: nil, steps: "continue",
      build: "read: { token: [{ read: token.from, as: value, catch: { any: continue } }] }",
      top: "faults: [error, lock]")),
  .init(
    .absence, .pass, "read throws",
    update(
      to: nil, steps: "continue", build: "read: { token: [\(read)] }", top: "faults: [error, lock]")
  ),
  .init(
    .absence, .warn, "a locked item reads as not found",
    update(to: nil, steps: "continue", build: "read: { token: [\(read)] }")),
  .init(
    .writable, .pass, "it updates in place",
    update(to: inPlace, steps: "continue", build: "write: { token: \(save) }")),
  .init(
    .writable, .fail, "the add is a duplicate",
    update(
      to: inPlace, steps: "continue", build: "write: { token: [{ add: token.to, value: $new }] }")),
  .init(
    .writable, .fail, "it deletes and then adds",
    update(
      to: inPlace, steps: "continue",
      build: "write: { token: [\(delete), { add: token.to, value: $new }] }")),
  .init(
    .writable, .fail, "a leftover source overwrites a newer value",
    update(
      steps:
        "\(read), { add: token.to, value: $value, catch: { duplicate: [{ update: token.to, value: $value }] } }, \(verify), \(delete)",
      build: "write: { token: \(save) }")),
  .init(
    .writable, .pass, "the destination wins",
    update(steps: "\(read), \(add), \(verify), \(delete)", build: "write: { token: \(save) }")),
  .init(
    .writable, .pass, "defaults carry the new value over a crash",
    update(to: inPlace, steps: "continue", build: parkInDefaults, top: "faults: [crash]")),
  .init(
    .writable, .fail, "defaults carry the new value over a power loss",
    update(to: inPlace, steps: "continue", build: parkInDefaults, top: "faults: [power-loss]")),
  .init(
    .writable, .fail, "an extension puts the old value back",
    update(
      secret: "keep: true", steps: "\(read), \(add)",
      build: "write: { token: \(save) }, "
        + "processes: { widget: { groups: [TEAMID0000.com.example.app], "
        + "steps: [\(read), { update: token.to, value: $value }] } }", top: "faults: []")),
  .init(
    .cleanup, .warn, "a wipe records that it is done before it is",
    update(
      to: nil, secret: "expect: gone",
      steps: "{ if-marked: 2, else: [{ mark: 2 }, \(delete)] }", build: "before: [reinstall]",
      top: marker)),
  .init(
    .cleanup, .pass, "a wipe records that it is done last",
    update(
      to: nil, secret: "expect: gone",
      steps:
        "{ if-marked: 2, else: [{ delete: token.from, catch: { notFound: continue } }, { mark: 2 }] }",
      build: "before: [reinstall]", top: marker)),
  .init(.synced, .pass, "move leaves the source", update(from: synced, steps: move)),
  .init(.cleanup, .pass, "a synchronizable source stays", update(from: synced, steps: move)),
  .init(
    .synced, .fail, "the source is deleted",
    update(from: synced, steps: "\(read), \(add), \(verify), \(delete)")),
  .init(
    .synced, .warn, "the source gets a new format",
    update(
      from: synced, to: nil,
      steps:
        "{ if-marked: 2, else: [\(read), { update: token.from, value: 'v2:${value}' }, { mark: 2 }] }",
      top: "\(marker)\nfaults: []")),
  .init(
    .recovers, .warn, "a crash has the value wrapped twice",
    update(
      to: nil,
      steps:
        "{ if-marked: 2, else: [\(read), { update: token.from, value: '[${value}]' }, { mark: 2 }] }",
      top: "\(marker)\nfaults: [crash]")),
  .init(
    .readable, .warn, "the class that the old build really used is weakened",
    """
    secrets: { token: { from: \(inPlace), to: { service: new, account: token } } }
    builds:
      - { id: "1", steps: [{ add: { service: old, account: token, accessible: whenUnlockedThisDeviceOnly }, value: $token }] }
      - { id: "2", steps: [\(move)] }
    """),
  .init(
    .readable, .warn, "a suite lacks its app group",
    update(
      from: inDefaults, to: "{ defaults: t, suite: group.a }", steps: move,
      build: "groups: [group.b]")),
  .init(
    .readable, .pass, "the suite has it",
    update(
      from: inDefaults, to: "{ defaults: t, suite: group.a }", steps: move,
      build: "groups: [group.a]")),
  .init(
    .bystanders, .fail, "every key is deleted",
    update(steps: "{ delete: { class: key }, catch: { any: continue } }, \(move)")),
  .init(
    .bystanders, .fail, "every synchronizable password is deleted",
    update(steps: "{ delete: { synchronizable: true }, catch: { any: continue } }, \(move)")),
  .init(
    .order, .warn, "the scenario says so",
    update(steps: "\(read), \(add), \(delete)", top: "warn: [order]")),
  .init(.erasable, .pass, "a sign-out removes both copies", signOut("\(forgetOld), \(forgetNew)")),
  .init(.erasable, .fail, "the kept copy signs the user back in", signOut(forgetNew)),
  .init(
    .erasable, .warn, "a sign-out ignores a failed removal",
    signOut("\(forgetOld), { delete: token.to, catch: { any: continue } }")),
  .init(.erasable, .skipped, "there is no sign-out", update(steps: move)),
  .init(.durable, .pass, "it moves within the keychain", update(steps: move)),
  .init(
    .durable, .fail, "it moves to Caches", update(to: "{ file: Library/Caches/t }", steps: move)),
  .init(
    .durable, .warn, "a file stays after a restore and its key no longer does",
    """
    secrets:
      key: { from: { defaults: key }, to: { service: s, account: k, accessible: whenUnlockedThisDeviceOnly } }
      database: { from: { file: Documents/db } }
    builds: [{ id: "1" }, { id: "2", steps: [{ move: key }] }]
    """),
  .init(.undeclared, .warn, "an envelope's other field is dropped", envelopeDropped),
  .init(.undeclared, .skipped, "nothing else was stored", update(steps: move)),
  .init(.rollback, .fail, "the old copy is gone", update(steps: move, top: "rollback: true")),
  .init(
    .rollback, .pass, "it is kept", update(secret: "keep: true", steps: move, top: "rollback: true")
  ),
]

@Test(arguments: cases) func checkGivesItsStatus(_ example: CheckCase) throws {
  let result = try judge(example.yaml)
  #expect(result.checks[example.check] == example.status, "\(result.findings.map(\.message))")
}
