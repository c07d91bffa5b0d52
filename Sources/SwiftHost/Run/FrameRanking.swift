import Drill
import OSSupport

/// Picks the frame of a call that a person would call the line at fault.
///
/// That is the innermost one that decides something, as opposed to a wrapper that reads or writes
/// whatever it is given. Only names can tell the two apart.
struct FrameRanking: Sendable {
  private enum Origin { case app, library, scenario }

  private static let accessorWords: Set<String> = [
    "add", "bool", "clear", "contains", "copy", "create", "data", "delete", "erase", "exists",
    "fetch", "find", "get", "getter", "has", "insert", "load", "log", "modify", "object", "put",
    "query",
    "read", "remove", "retrieve", "save", "set", "setter", "store", "string", "subscript", "update",
    "upsert", "value", "write",
  ]
  private static let migrationWords: [String] = ["migrat", "upgrad"]
  private static let wrapperWords: [String] = ["keychain", "wrapper", "secitem", "valet"]

  /// By the path with `.` and `..` taken out, as debug information may spell it otherwise.
  private var files: [String: (path: String, origin: Origin)] = [:]

  init(_ app: StagedApp) {
    for file in app.main.files { files[Paths.join(".", file.path)] = (file.path, .scenario) }
    for module in app.modules {
      let origin: Origin = module.source.name == StagedApp.moduleName ? .app : .library
      for file in module.source.files { files[Paths.join(".", file.path)] = (file.path, origin) }
    }
  }

  /// From a whole stack, innermost first: the line at fault, then the frames beneath it.
  func blame(_ stack: [SourceFrame]) -> [SourceFrame] {
    var frames: [(frame: SourceFrame, origin: Origin)] = []
    for var frame in stack {
      guard let file = files[Paths.join(".", frame.position.file)] else { continue }
      frame.position.file = file.path
      if file.origin == .scenario { frame.function = nil }
      if frames.last?.frame.position != frame.position { frames.append((frame, file.origin)) }
    }
    func first(_ origin: Origin, where test: (SourceFrame) -> Bool = { _ in true }) -> Int? {
      frames.firstIndex { $0.origin == origin && test($0.frame) }
    }
    let chosen =
      first(.app) { Self.isMigration($0) || !(Self.isAccessor($0) || Self.isInWrapper($0)) }
      ?? frames.lastIndex { $0.origin == .app }
      ?? first(.library, where: Self.isMigration) ?? first(.scenario) ?? frames.count - 1
    return frames.prefix(chosen + 1).reversed().map(\.frame)
  }

  private static func isMigration(_ frame: SourceFrame) -> Bool {
    migrationWords.contains(where: baseName(of: frame).lowercased().contains)
  }

  private static func isAccessor(_ frame: SourceFrame) -> Bool {
    accessorWords.contains(
      String(baseName(of: frame).drop { $0 == "_" }.prefix(while: \.isLowercase)))
  }

  private static func isInWrapper(_ frame: SourceFrame) -> Bool {
    let name = Paths.components(of: frame.position.file).last?.lowercased() ?? ""
    return wrapperWords.contains(where: name.contains)
      && !migrationWords.contains(where: name.contains)
  }

  /// `save` from `closure #1 in Store.save(_:)`.
  private static func baseName(of frame: SourceFrame) -> Substring {
    let qualified = (frame.function ?? "").split(separator: " in ").last ?? ""
    let name =
      qualified.hasSuffix("etter") ? qualified : qualified.prefix { $0 != "(" && $0 != "<" }
    return name.split { $0 == "." || $0 == " " }.last ?? ""
  }
}
