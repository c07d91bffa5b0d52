import Foundation

/// The tool behind the EmbedSources plugin: `SourceEmbedder OUTPUT ROOT PATH...`.
@main enum SourceEmbedder {
  static func main() throws {
    let arguments = CommandLine.arguments
    var text = "/// The sources that are compiled into an app's code, by path.\n"
    text += "let embeddedSources: [String: String] = [\n"
    for path in arguments.dropFirst(3) {
      let source = try String(contentsOfFile: "\(arguments[2])/\(path)", encoding: .utf8)
      text += "\(path.debugDescription): \(source.debugDescription),\n"
    }
    try (text + "]\n").write(toFile: arguments[1], atomically: true, encoding: .utf8)
  }
}
