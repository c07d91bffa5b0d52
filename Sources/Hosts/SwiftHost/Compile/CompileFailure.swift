import Basics
import Foundation
import OSSupport
import Scenarios
import Slicing
import Staging

/// What a compiler or the linker said, and how to show it against the user's own files.
struct CompileFailure: Error {
  private static let mostErrors: Int = 20
  private static let mostProjectFiles: Int = 20_000

  var unitName: String
  var output: String

  var mayComeFromModuleCache: Bool {
    errors.isEmpty
      || ["module file", ".pcm", "could not build", "PCH"].contains(where: output.contains)
  }

  /// The errors that have a line, each with the source line that the compiler quoted.
  var errors: [InputError] {
    let lines = output.split(separator: "\n").map(String.init) + ["", ""]
    var seen: Set<String> = []
    return lines.indices.compactMap { index in
      guard let (position, message) = Self.read(lines[index], as: "error"), let position,
        seen.insert(lines[index]).inserted
      else { return nil }
      return InputError(
        message, at: position, quotedLine: lines[index + 2].contains("^") ? lines[index + 1] : nil)
    }
  }

  /// The errors with the positions of their notes. A crash counts as an error where it happened.
  func compilerErrors(in app: StagedApp) -> [CompilerError] {
    // A macro that copies code, as `@Observable` does a `didSet`, names the file that it was given.
    let files = app.modules.first { $0.source.name == unitName }?.files ?? []
    let paths = Dictionary(
      uniqueKeysWithValues: files.enumerated().map {
        ("\(unitName)/\(Recipe.fileName(at: $0))", $1.path)
      })
    func placed(_ position: SourcePosition) -> SourcePosition {
      paths[position.file].map { SourcePosition(file: $0, line: position.line) } ?? position
    }
    var errors: [CompilerError] = []
    for line in output.split(separator: "\n").map(String.init) {
      if let (position, message) = Self.read(line, as: "error") {
        errors.append(
          CompilerError(
            module: unitName, message: message, positions: position.map { [placed($0)] } ?? []))
      } else if let position = Self.read(line, as: "note")?.position, !errors.isEmpty {
        errors[errors.count - 1].positions.append(placed(position))
      }
    }
    guard errors.allSatisfy(\.positions.isEmpty) else { return errors }
    let places = output.matches(of: /\bat \[?([^\[\n]+?):(\d+):(\d+)/).reversed().map {
      SourcePosition(file: String($0.1), line: Int($0.2), column: Int($0.3))
    }
    return [
      CompilerError(module: unitName, message: "the compiler crashes on this", positions: places)
    ]
  }

  /// One line of the compiler's, such as `A.swift:1:2: error: words`.
  private static func read(_ line: String, as severity: String)
    -> (position: SourcePosition?, message: String)?
  {
    guard let marker = line.range(of: ": \(severity): ") else { return nil }
    let message = String(line[marker.upperBound...])
    let place = line[..<marker.lowerBound].split(separator: ":", omittingEmptySubsequences: false)
    let numbers = place.suffix(2).compactMap { Int($0) }
    guard place.count > 2, numbers.count == 2 else { return (nil, message) }
    let file = place.dropLast(2).joined(separator: ":")
    return (SourcePosition(file: file, line: numbers[0], column: numbers[1]), message)
  }

  func verdict(for app: StagedApp, spec: SwiftSpec, tree: SourceTree) -> NoVerdict {
    let all = errors.map { Self.placingInSnippet($0, spec: spec) }
    guard app.modules.contains(where: { $0.source.name == unitName }), let first = all.first else {
      let lines = output.split(separator: "\n").prefix(2 * Self.mostErrors)
      return NoVerdict("\(unitName) cannot be built:\n" + lines.joined(separator: "\n"))
    }
    var lines = all.prefix(Self.mostErrors).map(\.description)
    // The verdict supplies the first error's position itself.
    lines[0].removeFirst("\(first.position?.description ?? ""): error: ".count)
    if all.count > Self.mostErrors {
      lines.append("and \(all.count - Self.mostErrors) more errors")
    }
    if spec.project == nil,
      !MissingDeclarations.advice(forCompilerOutput: output, projectFiles: []).isEmpty
    {
      let files = Self.projectFiles(besides: app.modules.map(\.source), spec: spec, tree: tree)
      lines += MissingDeclarations.advice(forCompilerOutput: output, projectFiles: files)
        .map { "  help: " + $0 }
    }
    return NoVerdict(lines.joined(separator: "\n"), at: first.position)
  }

  /// A snippet is compiled with code around it, so the user's own text is quoted in its place.
  private static func placingInSnippet(_ error: InputError, spec: SwiftSpec) -> InputError {
    let written: [Snippet] = [spec.reads, spec.accepts, spec.writes, spec.erases].flatMap(\.values)
    let snippets = ([spec.launch].compactMap { $0 } + written)
      .filter { $0.position.file == error.position?.file }
      .filter { ($0.position.line ?? 1) <= (error.position?.line ?? 1) }
    guard let snippet = snippets.max(by: { ($0.position.line ?? 1) < ($1.position.line ?? 1) })
    else { return error }
    let code = snippet.code.split(separator: "\n", omittingEmptySubsequences: false)
    let start = snippet.position.line ?? 1
    let offset = min((error.position?.line ?? 1) - start, code.lastIndex { !$0.isEmpty } ?? 0)
    return InputError(
      error.message, at: SourcePosition(file: snippet.position.file, line: start + offset),
      quotedLine: String(code[offset]))
  }

  /// The files of the project that are not in the build, with paths as the scenario would give them.
  static func projectFiles(besides modules: [SourceModule], spec: SwiftSpec, tree: SourceTree)
    -> [(path: String, text: String)]
  {
    let used = modules.flatMap(\.files).map(\.path)
    let known = Set(used.map(Paths.absolute))
    let scenarioFolder = Paths.absolute(spec.folder)
    let start = modules.last?.files.first.map { Paths.parent(of: Paths.absolute($0.path)) }
    var pending = [projectRoot(around: start ?? scenarioFolder, scenarioFolder)][...]
    var files: [(path: String, text: String)] = []
    var visited = 0
    while visited < mostProjectFiles, let folder = pending.popFirst() {
      for name in Paths.names(in: folder) where !name.hasPrefix(".") {
        let path = Paths.join(folder, name)
        visited += 1
        if name.hasSuffix(".swift") || name.hasSuffix(".h"), !known.contains(path),
          let text = tree.versions(of: path).lazy.compactMap({ try? $0.text() }).first
        {
          files.append((Paths.relative(path, to: scenarioFolder), text))
        } else if Paths.isFolder(path), !Paths.isLink(path) {
          pending.append(path)
        }
      }
    }
    return files
  }

  /// The repository or Xcode project around a folder, or else what it shares with the scenario's.
  private static func projectRoot(around folder: String, _ scenarioFolder: String) -> String {
    let above = sequence(first: folder) { $0 == "/" ? nil : Paths.parent(of: $0) }
    return above.first {
      Paths.names(in: $0).contains { $0 == ".git" || $0.hasSuffix(".xcodeproj") }
    }
      ?? above.first { (scenarioFolder + "/").hasPrefix($0 + "/") } ?? folder
  }
}
