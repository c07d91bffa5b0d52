import Basics
import Results
import ScenarioFile
import Scenarios
import Testing

struct SettingsTests {
  private func mistakes(_ text: String) -> [InputError] {
    do {
      _ = try ProjectSettings.load(text: text, file: ".keydrill.yml")
      return []
    } catch {
      return error.errors
    }
  }

  @Test func everyKeyIsRead() throws {
    let text = """
      target: Shop
      configuration: App Store
      checkouts: ../deps
      skip: [Analytics, Push.register]
      start: foreground
      launch: Session.shared.start()
      baseline: [1.10, v2]
      allow:
        - { check: readable, secret: legacyPin, reason: the PIN lock was removed }
        - { notJudged: "Vault.unlock(with:)", reason: a scenario covers it }
      """
    let settings = try ProjectSettings.load(text: text, file: "ios/app/.keydrill.yml")
    #expect(settings.target == "Shop" && settings.configuration == "App Store")
    #expect(settings.checkouts.map(\.value) == ["ios/deps"])
    #expect(settings.skip == ["Analytics", "Push.register"])
    #expect(settings.start == .foreground && settings.launch == "Session.shared.start()")
    #expect(settings.baselines == ["1.10", "v2"])
    let subjects: [Waiver.Subject] = [
      .finding(Check(rawValue: "readable"), secret: "legacyPin"), .notJudged("Vault.unlock(with:)"),
    ]
    #expect(settings.waivers.map(\.subject) == subjects)
    #expect(settings.waivers.map(\.position.line) == [9, 10])
  }

  @Test(arguments: ["", "# target: Shop\r\n", "---\n", "{}", "allow:\n  # none now\n", "allow: []"])
  func aFileMaySayNothing(_ text: String) {
    #expect(mistakes(text).isEmpty)
  }

  @Test(arguments: [
    ("taget: Shop", "did you mean 'target'?"),
    ("reason: it is gone", "it is a key of an entry of 'allow'"),
    ("releases: 0", "a number from 1"),
    ("releases: 2\nbaseline: v1", "'baseline' cannot go with 'releases'"),
    ("baseline: [none, v1]", "'none' cannot stand beside"),
    ("start: later", "unknown start 'later'"),
    ("allow: [{ check: readable }]", "needs 'reason'"),
    ("allow: [{ check: readable, reason: ' ' }]", "must not be empty"),
    ("allow: [{ check: readable, reason: WHY }]", "fill in this blank"),
    ("allow: [{ check: readble, reason: gone }]", "did you mean 'readable'?"),
    ("allow: [{ secret: pin, reason: gone }]", "needs 'check' or 'notJudged'"),
    ("allow: [{ check: order, notJudged: f(), reason: gone }]", "cannot go with 'check'"),
    ("allow: [{ notJudged: f(), secret: pin, reason: gone }]", "cannot go with 'notJudged'"),
    ("- target: Shop", "expected the settings"),
  ])
  func aMistakeIsNamed(text: String, words: String) {
    let found = mistakes(text)
    #expect(found.count == 1 && "\(found[0])".contains(words), "\(found)")
  }

  @Test func allMistakesComeInTheOrderOfTheirLines() {
    let text = "allow:\n  - check: readable\nstart: never\ntraget: Shop\n"
    #expect(mistakes(text).map(\.position?.line) == [2, 3, 4])
  }
}
