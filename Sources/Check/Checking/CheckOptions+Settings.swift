import Apps
import Basics
import OSSupport
import Projects
import ScenarioFile
import Scenarios

extension CheckOptions {
  /// Takes from the project's `.keydrill.yml`, if it has one, all that has not been said yet.
  ///
  /// `baseline` and `releases` are two ways to say one thing, so both are kept or both are taken.
  package mutating func adoptSettings(keepingBaselines: Bool, environment: [String: String]) throws
  {
    guard let file = try choice.nearestFile(named: ProjectSettings.fileNames) else { return }
    let settings = try ProjectSettings.load(file)
    choice.target = choice.target ?? settings.target
    choice.configuration = choice.configuration ?? settings.configuration
    if choice.checkouts.isEmpty { choice.checkouts = try settings.existingCheckouts() }
    if choice.skip.isEmpty { choice.skip = settings.skip }
    launch = launch ?? settings.launch
    start = start ?? settings.start
    waivers = settings.waivers
    guard !keepingBaselines else { return }
    baselines = settings.baselines.map { settings.baseline(named: $0, environment: environment) }
    releases = settings.releases ?? releases
  }
}

extension ProjectSettings {
  fileprivate func existingCheckouts() throws(InputError) -> [String] {
    guard let absent = checkouts.first(where: { !Paths.isFolder($0.value) }) else {
      return checkouts.map(\.value)
    }
    throw InputError(
      "no such folder: \(absent.value)", at: absent.position,
      help: "paths start from the folder of this file")
  }

  /// As `--baseline` would name it from the working directory.
  fileprivate func baseline(named name: String, environment: [String: String]) -> String {
    let path = Paths.join(folder, name)
    guard name != "none", Paths.isFolder(path) else { return name }
    let repository = try? Repository(around: folder, environment: environment)
    guard repository?.commit(name) == nil else { return name }
    return path.hasPrefix("/") || path.hasPrefix(".") ? path : "./" + path
  }
}
