import Foundation
import PackagePlugin

/// Embeds the sources that keydrill compiles into an app's code, so that the binary works alone.
@main struct EmbedSources: BuildToolPlugin {
  private static let folders: [String] = [
    "Guest/Launcher", "Guest/DropIn", "Engine/Wire", "Code/SyntaxFacts", "Code/SyntaxReader",
    "Support/Basics", "Support/CSQLite",
  ]

  func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
    let root = context.package.directoryURL.appending(path: "Sources")
    let paths = try Self.folders.flatMap { folder in
      try FileManager.default.subpathsOfDirectory(atPath: root.appending(path: folder).path + "/.")
        .filter { ["swift", "c", "h", "modulemap"].contains(URL(filePath: $0).pathExtension) }
        .map { "\(folder)/\($0)" }
    }.sorted()
    let output = context.pluginWorkDirectoryURL.appending(path: "EmbeddedSources.swift")
    return [
      .buildCommand(
        displayName: "Embedding the drop-in's sources",
        executable: try context.tool(named: "SourceEmbedder").url,
        arguments: [output.path, root.path] + paths,
        inputFiles: paths.map { root.appending(path: $0) }, outputFiles: [output])
    ]
  }
}
