import Basics
import DeviceModel
import Foundation
import ScenarioFile
import Scenarios
import Testing
import Wire

struct ReadingTests {
  @Test func topLevelKeysReachTheScenario() throws {
    let scenario = try load(
      oneSecret + """
        upgrades: chain
        rollback: true
        reproduces: [order, preserved]
        faults: [crash, power-loss]
        ignore: { file: ./Library/count, group: group.a }
        tags: nightly
        allow: [{ check: cleanup, reason: why, secret: token, fault: lock, build: 1.10 }]
        builds: [{ id: 1.10 }, { id: 1.1, before: [reinstall, passcodeRemoved] }]
        """
    ).scenario
    #expect(scenario.name == "a")
    #expect(!scenario.skipsBuilds && scenario.rollsBack)
    #expect(scenario.reproduces == [.order, .preserved])
    #expect(scenario.faults == [.crash, .powerLoss])
    #expect(scenario.ignored == [.file(FilePath(group: "group.a", path: "Library/count"))])
    #expect(scenario.tags == ["nightly"])
    #expect(scenario.marker?.value == .integer(2))
    #expect(scenario.builds.map(\.id) == ["1.10", "1.1"])
    #expect(scenario.builds[1].events == [.reinstall, .passcodeRemoved])
    let allowance = try #require(scenario.allowances.first)
    #expect(allowance.check == .cleanup && allowance.fault == .lock)
    #expect(allowance.secret == "token" && allowance.build == "1.10")
  }

  @Test func secretsTakeValuesAndAttributes() throws {
    let secrets = try load(
      """
      secrets:
        a:
          from: { class: internetPassword, server: { base64: /wA= }, port: 443, protocol: https, synchronizable: yes }
          to: { service: s, group: $(AppIdentifierPrefix)g, accessControl: [biometryAny, or, devicePasscode] }
          value: { base64: AAECAwQFBgc }
          keep: true
        b: { from: { class: key, tag: t, tokenID: secureEnclave }, expect: gone }
        c: { from: { defaults: k, suite: group.a }, value: 0012345678 }
      builds: [{ id: 1 }, { id: 2, team: NEW }]
      """
    ).scenario.secrets
    let server: Attributes = [
      .server: .data(SecretBytes([255, 0])), .port: .integer(443), .internetProtocol: .text("htps"),
      .synchronizable: .bool(true),
    ]
    #expect(secrets[0].from == .keychain(.init(itemClass: .internetPassword, attributes: server)))
    let guarded = KeychainPlace(
      attributes: [.service: .text("s"), .accessGroup: .text("NEW.g")],
      accessControl: [.biometryAny, .or, .devicePasscode])
    #expect(secrets[0].to == .keychain(guarded))
    #expect(secrets.map(\.value) == [SecretBytes(0...7), nil, SecretBytes(utf8: "0012345678")])
    #expect(secrets.map(\.keepsSource) == [true, false, false])
    #expect(secrets.map(\.isEnclaveKey) == [false, true, false])
    #expect(secrets.map(\.isExpectedGone) == [false, true, false])
    #expect(secrets[2].from == .defaults(key: "k", suite: "group.a"))
  }

  @Test func stepsKeepTheirBranchesAndHandlers() throws {
    let steps = try lastSteps(
      withSteps(
        """
        [{ if-marked: 2, then: stop, else: [continue] },
              { read: token.from, catch: { notFound: continue, -25308: stop, errSecIO: [{ move: token }] } },
              { update: { class: key, tag: t }, set: { tag: u } }, { mark: true }]
        """))
    guard case .ifMarked(2, let otherwise) = steps[0].action, case .stop = steps[0].then[0].action,
      case .proceed = otherwise[0].action,
      case .read(.from(secret: "token"), variable: "value") = steps[1].action,
      case .move(secret: "token") = steps[1].handlers[.status(.io)]?.first?.action,
      case .update(_, value: nil, set: .mapping(.keychain(let changes))) = steps[2].action,
      case .mark(nil) = steps[3].action
    else {
      Issue.record("unexpected steps: \(steps)")
      return
    }
    #expect(steps[1].handlers[.status(.itemNotFound)]?.count == 0)
    #expect(steps[1].handlers[.status(.interactionNotAllowed)]?.count == 1)
    #expect(steps[1].position.line == 8)
    #expect(changes.itemClass == .key)
  }

  @Test(arguments: [
    ("{ defaults: k }", "true", Step.Operand.literal(.bool(true))),
    ("{ defaults: k }", "12", .literal(.integer(12))),
    ("{ defaults: k }", "'12'", .literal(.text("12"))),
    ("{ defaults: k }", "1.10", .literal(.text("1.10"))),
    ("token.to", "12", .literal(.text("12"))),
    ("token.to", "$$x", .literal(.text("$x"))),
    ("token.to", "$random", .random),
  ])
  func anOperandIsTypedByItsPlace(place: String, written: String, expected: Step.Operand) throws {
    let step = try lastSteps(withSteps("[{ add: \(place), value: \(written) }]")).first
    var operand: Step.Operand?
    if case .add(_, let value) = step?.action { operand = value }
    #expect(operand == expected)
  }

  @Test func aSecretThatStaysHasAToAndAFlagMarkerTakesAnyVersion() throws {
    let steps = try lastSteps(
      """
      secrets: { new: { from: { defaults: k } } }
      marker: { key: done, version: 2, value: true }
      builds: [{ id: 1 }, { id: 2, steps: [{ delete: new.to }, { move: new }, { mark: 2 }] }]
      """)
    #expect(steps.map { "\($0.action)" }.dropFirst() == [#"move(secret: "new")"#, "mark(nil)"])
  }

  @Test func anExtensionInheritsTheDeclaredGroupsAndNotTheAppID() throws {
    let build = try load(
      """
      app: a.b
      team: T
      builds:
        - { id: 1, groups: [group.x, T.shared], processes: { widget: { steps: [] } } }
      """
    ).scenario.builds[0]
    #expect(build.app.client == Client(app: "a.b", groups: ["T.shared", "T.a.b", "group.x"]))
    #expect(build.extensions.map(\.name) == ["widget"])
    #expect(
      build.extensions[0].client
        == Client(app: "a.b.widget", groups: ["T.shared", "T.a.b.widget", "group.x"]))
  }

  @Test func swiftAndEntitlementsAreFoundBesideTheScenario() throws {
    let scenario =
      oneSecret + """
        variables: { SUFFIX: shared }
        builds:
          - id: old
            swift: { git: v1, sources: Gone.swift, launch: save() }
          - id: new
            entitlements: App.entitlements
            swift:
              sources: ["*.swift"]
              language: 6
              info: { CFBundleVersion: 42, Flag: true }
              launch: |
                migrate()
            read: { token: load() }
        """
    let entitlements = """
      <plist version="1.0"><dict><key>keychain-access-groups</key>
      <array><string>$(AppIdentifierPrefix)$(SUFFIX)</string></array></dict></plist>
      """
    let files = ["s.yaml": scenario, "A.swift": "", "App.entitlements": entitlements]
    let loaded = try withFiles(files.mapValues { Data($0.utf8) }) {
      try ScenarioFile.load($0 + "/s.yaml")
    }
    let specs = loaded.pending.compactMap {
      if case .swift(let spec) = $0.body { spec } else { nil }
    }
    #expect(loaded.pending.map(\.release) == [0, 1])
    #expect(specs.map(\.mayUseSecrets) == [true, false])
    #expect(specs.map { $0.launch?.position.line } == [7, 15])
    #expect(specs[1].language == .v6 && specs[1].reads["token"]?.code == "load()")
    #expect(specs[1].info == ["CFBundleVersion": .text("42"), "Flag": .bool(true)])
    #expect(loaded.scenario.builds[1].app.client.groups.first == "TEAMID0000.shared")
    #expect(Array(loaded.entitlementFiles.keys) == [1])
  }

  @Test(
    arguments: [
      ("tags: [a]\nbuilds: [{ id: 1, snapshot: missing }]", ["a"]), ("builds: []", []),
      ("tgs: [a]\nbuilds: []", ["a"]), ("labels: [a]\nbuilds: []", nil), ("[", nil),
    ] as [(String, [String]?)])
  func tagsAreReadFromAFileWithMistakes(text: String, tags: [String]?) throws {
    #expect(
      try withFiles(["s.yaml": Data(text.utf8)]) { ScenarioFile.tags($0 + "/s.yaml") } == tags)
  }
}
