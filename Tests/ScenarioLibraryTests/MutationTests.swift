import Drill
import Results
import ScenarioFile
import Scenarios
import Testing
import Wire

/// Breaks each recipe that is written in steps, in every way that `Mutator` knows.
struct MutationTests {
  private static let reinstall: String = "-reinstall"
  private static let recipes: [String] = Library.recipes.filter {
    !$0.hasSuffix(reinstall)
      && (try? ScenarioFile.load(Library.path("recipes", $0)))?.pending.isEmpty != false
  }

  @Test(arguments: recipes)
  func everyMutantIsCaughtOrKnownToBeHarmless(recipe: String) throws {
    // The wipe's two scenarios share their steps, so either may catch a mutant.
    let files = Library.recipes.filter { $0 == recipe || $0 == recipe + Self.reinstall }
    var all: Set<String> = []
    var caught: Set<String> = []
    for file in files {
      let original = withNeighbours(try ScenarioFile.load(Library.path("recipes", file)).scenario)
      try #require(verdict(of: original, depth: 2) == .pass)
      let mutants = mutants(of: original)
      #expect(Set(mutants.map(\.name)).count == mutants.count)
      for (name, scenario) in mutants {
        all.insert(name)
        // The smaller searches first, only because they are quicker.
        if try (0...2).contains(where: { try verdict(of: scenario, depth: $0) == .fail }) {
          caught.insert(name)
        }
      }
    }
    #expect(!caught.isEmpty)
    let listed = Set(HarmlessMutants.byRecipe[recipe, default: []].flatMap(\.mutants))
    #expect(all.subtracting(caught).sorted() == listed.sorted())
  }

  private func verdict(of scenario: Scenario, depth: Int) throws -> Verdict {
    var options = RunOptions()
    options.seed = 5
    options.strict = true
    options.depth = depth
    return try Drill(options: options).judge(scenario).verdict
  }

  /// Adds items that differ from the secret's in just the service or just the account, since a
  /// wider query does harm only where there is something else to match.
  private func withNeighbours(_ scenario: Scenario) -> Scenario {
    guard case .none = scenario.builds[0].app.body, let secret = scenario.secrets.first,
      !secret.isExpectedGone
    else { return scenario }
    var result = scenario
    for case .keychain(let place) in [secret.from, secret.to] {
      for key: AttributeKey in [.service, .account] {
        let name = "neighbour \(result.secrets.count)"
        var other = place
        other.attributes[key] = .text(name)
        result.secrets.append(Secret(name: name, position: secret.position, from: .keychain(other)))
      }
    }
    return result
  }

  private func mutants(of scenario: Scenario) -> [(name: String, scenario: Scenario)] {
    let mutator = Mutator(secrets: scenario.secrets)
    let last = scenario.builds.count - 1
    var result: [(String, Scenario)] = []
    if case .steps(let steps) = scenario.builds[last].app.body {
      for mutant in mutator.mutants(of: steps, at: "launch") {
        var changed = scenario
        changed.builds[last].app.body = .steps(mutant.steps)
        result.append((mutant.name, changed))
      }
    }
    for (secret, steps) in scenario.builds[last].app.writeSteps {
      for mutant in mutator.mutants(of: steps, at: "write") {
        var changed = scenario
        changed.builds[last].app.writeSteps[secret] = mutant.steps
        result.append((mutant.name, changed))
      }
    }
    return result
  }
}
