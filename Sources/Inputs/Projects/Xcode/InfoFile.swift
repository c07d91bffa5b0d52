import AppleFormats
import Basics
import OSSupport

/// A target's Info.plist, before its variables are expanded.
struct InfoFile {
  let entries: [String: PlistValue]
  private let start: SourcePosition
  private var lines: [[String]: Int] = [:]

  /// The file, then the header that its preprocessor is given. Either may be absent.
  static func paths(_ settings: BuildSettings, project: XcodeProject) throws(InputError) -> (
    list: String?, header: String?
  ) {
    func path(_ name: String) throws(InputError) -> String? {
      try settings.value(name).flatMap { project.tree.find(Paths.join(project.folder, $0)) }
    }
    return (try path("INFOPLIST_FILE"), try path("INFOPLIST_PREFIX_HEADER"))
  }

  init?(of target: ObjectGraph.Object, _ settings: BuildSettings, project: XcodeProject)
    throws(InputError)
  {
    if let generated = target.fields["generatedInfo"]?.dictionary {
      (entries, start) = (generated, project.graph.position(of: target, "generatedInfo"))
      return
    }
    let (path, header) = try Self.paths(settings, project: project)
    guard let path else { return nil }
    let list: PropertyList
    if try settings.isOn("INFOPLIST_PREPROCESS") {
      var preprocessor = InfoPreprocessor(
        definitions: try settings.words("INFOPLIST_PREPROCESSOR_DEFINITIONS"))
      if let header { _ = try preprocessor.process(project.tree.text(of: header), in: header) }
      let text = try preprocessor.process(project.tree.text(of: path), in: path)
      list = try PropertyList.read(text: text, of: path)
    } else {
      list = try project.tree.reading(path, PropertyList.read)
    }
    (entries, start, lines) = (
      list.root.dictionary ?? [:], SourcePosition(file: path), list.keyLines
    )
  }

  func position(of key: String) -> SourcePosition {
    SourcePosition(file: start.file, line: lines[[key]] ?? start.line)
  }
}
