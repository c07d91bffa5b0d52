import OSSupport

extension FoundProject {
  private static let sampleWords: Set<String> = [
    "sample", "samples", "example", "examples", "demo", "demos", "test", "tests", "tester",
    "testing", "host", "playground", "playgrounds", "showcase", "catalog", "fixtures", "benchmark",
    "benchmarks", "preview", "previews",
  ]
  private static let variantWords: Set<String> = [
    "dev", "development", "debug", "staging", "stage", "beta", "alpha", "internal", "qa", "mock",
    "nightly", "adhoc", "screenshots",
  ]

  /// Whether it is an app that only shows or tests other code. `root` is where the search began.
  func isSample(below root: String, in tree: ProjectTree, beside targets: [XcodeTarget]) -> Bool {
    guard let target, isApp else { return false }
    let way = Paths.relative(Paths.absolute(target.projectPath), to: Paths.absolute(root))
    guard Self.sampleWords.isDisjoint(with: Self.words(in: way + " " + name)) else { return true }
    // A project that is named after a library which it publishes is that library's.
    let project = target.project.name
    let hasLibrary = targets.contains {
      $0.kind == .library && $0.moduleName == project.moduleIdentifier
    }
    let isPublished = tree.names(in: Paths.parent(of: target.projectPath)).contains {
      $0 == "Package.swift" || $0 == project + ".podspec"
    }
    return hasLibrary && isPublished && name != project
  }

  /// Whether it is a build for the team's own use, or a helper that another app carries.
  var isSecondary: Bool {
    guard target?.project.carries(app: name) != true else { return true }
    let project = Self.words(in: target?.project.name ?? "")
    return !Self.variantWords.isDisjoint(with: Self.words(in: name).subtracting(project))
  }

  private static func words(in text: String) -> Set<String> {
    Set(text.matches(of: /[A-Z]+(?![a-z])|[A-Z]?[a-z]+/).map { $0.output.lowercased() })
  }
}
