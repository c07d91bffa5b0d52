import Basics
import OSSupport
import Scenarios

/// What a project's `.keydrill.yml` says.
package struct ProjectSettings: Sendable {
  /// The first is the one that messages name.
  package static let fileNames: [String] = [".keydrill.yml", ".keydrill.yaml"]

  /// The file's own, from which its paths start.
  package let folder: String
  package var target: String?
  package var configuration: String?
  /// As seen from the working directory. They need not exist.
  package var checkouts: [Located<String>] = []
  package var skip: [String] = []
  package var start: Start?
  package var launch: String?
  /// As written, since only git can tell a ref from a folder.
  package var baselines: [String] = []
  package var releases: Int?
  package var waivers: [Waiver] = []

  /// Throws every mistake in the file, in the order of its lines.
  package static func load(_ path: String) throws(InputErrors) -> ProjectSettings {
    try load(text: try Reader.contents(ofFile: path), file: path)
  }

  package static func load(text: String, file: String) throws(InputErrors) -> ProjectSettings {
    try Reader.read(text, file: file, whenEmpty: ProjectSettings(folder: Paths.parent(of: file))) {
      SettingsReader(reader: $0).settings($1)
    }
  }
}
