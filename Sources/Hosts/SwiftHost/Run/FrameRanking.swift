import Basics
import OSSupport
import Scenarios
import Staging
import SyntaxFacts

/// Picks the frame of a call that a person would call the line at fault.
///
/// That is the innermost one that decides something, as opposed to a wrapper that reads or writes
/// whatever it is given. Names tell the two apart, and so does reading and then deleting.
struct FrameRanking: Sendable {
  private enum Origin { case app, library, dependency, scenario }

  /// A function that calls something that deletes.
  private struct Deleter {
    let lines: ClosedRange<Int>
    let alsoReads: Bool
  }

  private static let longestQuote: Int = 160
  private static let accessorWords: Set<String> = [
    "add", "bool", "clear", "contains", "copy", "create", "data", "delete", "erase", "exists",
    "fetch", "find", "get", "getter", "has", "insert", "load", "log", "mark", "modify", "object",
    "put", "query", "read", "remove", "reset", "retrieve", "save", "set", "setter", "store",
    "string", "subscript", "update", "upsert", "value", "wipe", "write",
  ]
  private static let readingWords: [String] = [
    "SecItemCopyMatching", "fetch", "get", "load", "object", "read", "string",
  ]
  private static let getterWords: Set<String> = [
    "fetch", "find", "get", "load", "read", "retrieve",
  ]
  private static let deletingWords: [String] = ["SecItemDelete", "delete", "remove"]
  private static let migrationWords: [String] = ["migrat", "upgrad"]
  private static let wrapperWords: [String] = ["keychain", "wrapper", "secitem", "valet"]

  /// By the path with `.` and `..` taken out, as debug information may spell it otherwise.
  private var files: [String: (path: String, origin: Origin)] = [:]
  /// The user's own text, by path.
  private var sources: [String: StagedSource] = [:]
  /// By path.
  private var deleters: [String: [Deleter]] = [:]

  init(_ app: StagedApp) {
    for file in app.main.files { files[Paths.join(".", file.path)] = (file.path, .scenario) }
    for file in app.main.files {
      deleters[file.path] = Self.deleters(in: file)
    }
    for module in app.modules {
      let other: Origin = module.source.isDependency ? .dependency : .library
      let origin = module.source.name == app.main.source.name ? .app : other
      for file in module.files { sources[file.path] = file }
      for file in module.source.files { files[Paths.join(".", file.path)] = (file.path, origin) }
    }
  }

  /// From a whole stack, innermost first: the line at fault, then the frames beneath it.
  func blame(_ stack: [SourceFrame], focus: CallSite.Focus) -> [SourceFrame] {
    var frames: [(frame: SourceFrame, origin: Origin)] = []
    for var frame in stack.map(original) {
      guard let file = files[Paths.join(".", frame.position.file)] else { continue }
      frame.position.file = file.path
      if file.origin == .scenario { frame.function = nil }
      if frames.last?.frame.position != frame.position { frames.append((frame, file.origin)) }
    }
    func first(_ origin: Origin, where test: (SourceFrame) -> Bool = { _ in true }) -> Int? {
      frames.firstIndex { $0.origin == origin && test($0.frame) }
    }
    let decider =
      first(.app, where: decides)
      ?? first(.app, where: moves)
      ?? frames.last { $0.origin == .app }.flatMap { outermost in
        // An overload that only converts its argument is not the one to show.
        first(.app) { Self.isOverload($0, of: outermost.frame) }
      }
      ?? first(.library, where: Self.isMigration) ?? first(.dependency, where: Self.isMigration)
      ?? first(.scenario) ?? frames.count - 1
    let chosen: Int
    switch focus {
    case .decision: chosen = decider
    case .value, .decoding:
      let user = first(.app) { !Self.isInWrapper($0) }.map { max($0, decider) } ?? decider
      let decoder = focus == .decoding ? first(.library) { !Self.isInWrapper($0) } : nil
      chosen = min(user, decoder ?? user)
    case .failure, .miss:
      if let caught = framesToCatch(of: focus, in: frames) { return caught }
      // A line in someone else's library is not the user's to change.
      let own = min(frames.firstIndex { $0.origin != .dependency } ?? decider, decider)
      let candidates = frames.prefix(decider + 1).dropFirst(max(own, 0)).map(\.frame)
      chosen = handler(of: focus, among: candidates).map { own + $0 } ?? decider
    }
    if frames.indices.contains(chosen), frames[chosen].origin != .scenario {
      frames[chosen].frame.text = quote(frames[chosen].frame)
    }
    return frames.prefix(chosen + 1).reversed().map(\.frame)
  }

  /// The lines of a stack that are in the user's files, innermost first.
  func positions(of stack: [SourceFrame]) -> [SourcePosition] {
    stack.map(original).compactMap { frame in
      files[Paths.join(".", frame.position.file)].map {
        SourcePosition(file: $0.path, line: frame.position.line)
      }
    }
  }

  /// A statement that was copied into a probe is said to be where the user wrote it.
  private func original(of frame: SourceFrame) -> SourceFrame {
    guard let file = files[Paths.join(".", frame.position.file)], file.origin == .scenario,
      let text = sources[file.path]?.line(frame.position.line ?? 0),
      let copied = CopiedLine(in: text)
    else { return frame }
    var frame = frame
    (frame.function, frame.position) = (copied.function, copied.position)
    return frame
  }

  private func line(of frame: SourceFrame, offset: Int = 0) -> String? {
    sources[frame.position.file]?.line((frame.position.line ?? 0) + offset)
  }

  private func quote(_ frame: SourceFrame) -> String? {
    guard let text = line(of: frame) else { return nil }
    guard text.count > Self.longestQuote else { return text }
    // The start of a key could not be told for one, so the cut comes before a whole word.
    let start = text.prefix(Self.longestQuote)
    let end = start.lastIndex { $0.isWhitespace || "\"(,".contains($0) }
    return end.map { String(start[...$0]) }
  }

  /// The `catch` in which an accessor's error ends, then the frames that it was thrown through.
  private func framesToCatch(
    of focus: CallSite.Focus, in frames: [(frame: SourceFrame, origin: Origin)]
  ) -> [SourceFrame]? {
    // "Not found" is seldom thrown, so only a clause that names it shows that it was.
    let wanted: CatchClause.Errors = focus == .miss ? .notFound : .all
    for (index, (frame, origin)) in frames.enumerated() {
      let text = line(of: frame) ?? ""
      guard !text.contains("try?") else { return nil }
      guard text.contains("try ") else {
        // Code that decides something without a `try` has had no error from the accessor.
        if origin != .dependency, decides(frame) { return nil }
        continue
      }
      let clauses = sources[frame.position.file]?.swallowingCatches(
        around: frame.position.line ?? 0)
      guard let clause = clauses?.first(where: { $0.takes == wanted }) else { continue }
      guard origin != .dependency else { return nil }
      var handler = frame
      handler.position = SourcePosition(file: frame.position.file, line: clause.line)
      handler.text = quote(handler)
      handler.isCatch = true
      return [handler] + frames[...index].reversed().map(\.frame)
    }
    return nil
  }

  /// Of frames that are innermost first, the one at which a failure turns into nil.
  private func handler(of focus: CallSite.Focus, among frames: [SourceFrame]) -> Int? {
    let lines = frames.map { line(of: $0) ?? "" }
    if let index = lines.firstIndex(where: { $0.contains("try?") }) { return index }
    // An error travels at least as far as the outermost `try`. "Not found" is seldom thrown.
    if focus == .failure, let index = lines.lastIndex(where: { $0.contains("try ") }) {
      return index
    }
    // A line that only forwards the call hands its status to the next.
    return frames.firstIndex { !forwardsStatus($0) }
  }

  private func forwardsStatus(_ frame: SourceFrame) -> Bool {
    let text = line(of: frame) ?? ""
    guard !text.contains("=="), !text.contains("!=") else { return false }
    if text.hasPrefix("return SecItem") { return true }
    return text.hasPrefix("SecItem") && line(of: frame, offset: 1)?.hasPrefix("}") == true
  }

  private func decides(_ frame: SourceFrame) -> Bool {
    // A wrapper's setter may read and delete in order to replace. Its getter has no such reason.
    let isDeletingGetter =
      Self.getterWords.contains(Self.firstWord(of: frame)) && !deleters(around: frame).isEmpty
    return Self.isMigration(frame) || isDeletingGetter
      || (!Self.isInWrapper(frame) && (moves(frame) || !Self.isAccessor(frame)))
  }

  private func moves(_ frame: SourceFrame) -> Bool {
    deleters(around: frame).contains(where: \.alsoReads)
  }

  private func deleters(around frame: SourceFrame) -> [Deleter] {
    deleters[frame.position.file, default: []].filter {
      $0.lines.contains(frame.position.line ?? 0)
    }
  }

  private static func deleters(in file: StagedSource) -> [Deleter] {
    file.functions.compactMap { function in
      let called = function.allReferences.flatMap(\.links).filter { $0.labels != nil }.map {
        $0.name.drop { $0 == "_" }
      }
      let does = { (words: [String]) in called.contains { words.contains(where: $0.hasPrefix) } }
      guard does(deletingWords) else { return nil }
      let lines =
        file.lines.line(
          at: function.range.lowerBound)...file.lines.line(at: function.range.upperBound)
      return Deleter(lines: lines, alsoReads: does(readingWords))
    }
  }

  private static func isMigration(_ frame: SourceFrame) -> Bool {
    migrationWords.contains(where: baseName(of: frame).lowercased().contains)
  }

  private static func isAccessor(_ frame: SourceFrame) -> Bool {
    accessorWords.contains(firstWord(of: frame))
  }

  private static func isOverload(_ frame: SourceFrame, of other: SourceFrame) -> Bool {
    frame.position.file == other.position.file && baseName(of: frame) == baseName(of: other)
  }

  private static func firstWord(of frame: SourceFrame) -> String {
    let name = baseName(of: frame).drop { $0 == "_" }
    let word = name.prefix(while: \.isLowercase)
    let rest = name.dropFirst(word.count)
    // `performDelete` is a `delete`.
    guard ["perform", "do"].contains(word), rest.first?.isUppercase == true else {
      return String(word)
    }
    return rest.prefix(1).lowercased() + rest.dropFirst().prefix(while: \.isLowercase)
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
