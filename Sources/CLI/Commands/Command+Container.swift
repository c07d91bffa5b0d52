import Archive
import Arguments
import Basics
import Checking
import ContainerRoute
import Gate
import OSSupport
import Projects
import SwiftHost

extension Option {
  static let container: Option = Option(
    "--container", help: "Run on Linux, through Docker, Podman or Apple's container")
}

extension Command {
  private static let fetchOption: String = "--fetch"

  /// Hands the command to the Linux keydrill, with the folders that it will read and write.
  func runInContainer(_ arguments: ParsedArguments, console: Console) throws -> ExitCode {
    guard !arguments.has("--device") else {
      throw InputError("a container cannot reach a device", help: "leave out --container")
    }
    let artifacts = arguments.archiveFolder
    // A run that the engine never starts is a run that is not recorded.
    let isReplay = name == Command.replay.name
    let archive = try isReplay ? Archive.open(artifacts) : Archive.openForNewRun(artifacts)

    var folders = SharedFolders()
    let extras = console.environment[SharedFolders.variable, default: ""].split(separator: ":")
    let named = arguments.operands + extras.map(String.init)
    for path in try ["."] + named + projectFolders(for: arguments, console: console) {
      folders.read(path)
    }
    for path in try scenarioFiles(for: arguments, in: archive) { folders.read(scenario: path) }

    // Apart from the Mac's own cache, whose locks a virtual machine may not see.
    let ownCache = HostOptions(environment: console.environment).cacheFolder
    let cache = Paths.join(ownCache, "container")
    var variables = ["KEYDRILL_CACHE": cache, "HOME": "/tmp", HostOptions.containerVariable: "1"]
    // The container has no network, so it needs what `fetch` got outside it.
    if arguments.has(Self.fetchOption) { try fetchDependencies(arguments, console: console) }
    let fetched = DependencyStore(cacheFolder: ownCache).share(withCache: cache)
    var written = [artifacts, cache] + [fetched].compactMap(\.self)
    if let snapshot = arguments.value("--save-snapshot") {
      written.append(Paths.parent(of: snapshot))
    }
    if let summary = console.environment["GITHUB_STEP_SUMMARY"], !summary.isEmpty,
      arguments.reportFormat == .github
    {
      variables["GITHUB_STEP_SUMMARY"] = summary
      written.append(Paths.parent(of: summary))
    }
    for folder in written { try folders.write(in: folder) }

    let passedOn = options.filter { ![Option.container.name, Self.fetchOption].contains($0.name) }
    let words = [name] + Self.words(for: passedOn, in: arguments)
    let run = ContainerRun(words: words, folders: folders, variables: variables)
    let status = try run.perform(
      environment: console.environment, output: console.output, errors: console.error)
    return ExitCode(rawValue: status) ?? .noVerdict
  }

  /// The checkouts and baselines that the command line or the project's settings name.
  private func projectFolders(for arguments: ParsedArguments, console: Console) throws -> [String] {
    guard options.contains(where: { $0.name == "--checkouts" }) else { return [] }
    let path = name == Command.initialize.name ? nil : arguments.operands.first
    let chosen = try CheckOptions(arguments, path: path ?? ".", environment: console.environment)
    return chosen.choice.checkouts + chosen.baselines.filter(Paths.isFolder)
  }

  /// Mistakes in the paths are left for the keydrill in the container to report.
  private func scenarioFiles(for arguments: ParsedArguments, in archive: Archive) throws -> [String]
  {
    switch name {
    case Command.replay.name:
      try arguments.operands.compactMap { try archive.findCase($0)?.scenarioPath }
    case Command.run.name:
      arguments.scenarioPaths.flatMap { (try? ScenarioFinder().files(at: [$0])) ?? [] }
    default: []
    }
  }

  /// What cannot be fetched is left for the keydrill in the container to report as absent.
  private func fetchDependencies(_ arguments: ParsedArguments, console: Console) throws {
    let words = Self.words(for: Command.fetch.options, in: arguments)
    var quiet = console
    quiet.output = console.error
    _ = try Command.fetch.action(ParsedArguments(words, for: Command.fetch), quiet)
  }

  private static func words(for options: [Option], in arguments: ParsedArguments) -> [String] {
    let given = options.flatMap { option in
      arguments.values(option.name).flatMap {
        option.value == nil ? [option.name] : [option.name, $0]
      }
    }
    let needsSeparator = arguments.operands.contains { $0.hasPrefix("-") }
    return given + (needsSeparator ? ["--"] : []) + arguments.operands
  }
}
