import Foundation

/// File patterns: `*`, `?`, `[a-z]`, `{a,b}`, and `**` for any depth of folders.
package enum Glob {
  /// The files that a pattern names, sorted, each with `folder` in front. A folder stands for every
  /// file below it. Hidden names match only when they are spelled out.
  package static func expand(_ pattern: String, relativeTo folder: String) -> [String] {
    let literal = Paths.join(folder, pattern)
    let matches =
      Paths.exists(literal)
      ? [literal]
      : alternatives(of: pattern).flatMap {
        walk(Paths.components(of: $0)[...], from: $0.hasPrefix("/") ? "/" : folder)
      }
    var visited: Set<String> = []
    return Set(matches.sorted().flatMap { files(at: $0, visited: &visited) }).sorted()
  }

  /// Whether one file or folder name matches a pattern that has no slash.
  package static func matches(name: String, pattern: String) -> Bool {
    let name = name.precomposedStringWithCanonicalMapping
    return name == pattern
      || alternatives(of: pattern.precomposedStringWithCanonicalMapping).contains {
        fnmatch($0, name, FNM_PERIOD) == 0
      }
  }

  private static func walk(_ parts: ArraySlice<String>, from path: String) -> [String] {
    guard let part = parts.first else { return [path] }
    let rest = parts.dropFirst()
    if part == "**" {
      let folders = Paths.names(in: path).filter { !$0.hasPrefix(".") }
        .map { Paths.join(path, $0) }.filter { Paths.isFolder($0) && !Paths.isLink($0) }
      return walk(rest, from: path) + folders.flatMap { walk(parts, from: $0) }
    }
    let literal = Paths.join(path, part)
    if Paths.exists(literal) { return walk(rest, from: literal) }
    return Paths.names(in: path).filter { matches(name: $0, pattern: part) }
      .flatMap { walk(rest, from: Paths.join(path, $0)) }
  }

  private static func files(at path: String, visited: inout Set<String>) -> [String] {
    guard Paths.isFolder(path) else { return Paths.exists(path) ? [path] : [] }
    guard let real = Paths.resolved(path), visited.insert(real).inserted else { return [] }
    return Paths.names(in: path).filter { !$0.hasPrefix(".") }
      .flatMap { files(at: Paths.join(path, $0), visited: &visited) }
  }

  private static func alternatives(of pattern: String) -> [String] {
    var done: [String] = []
    var pending = [pattern]
    // The limit keeps a row of braces from growing without end.
    while done.count < 1024, let text = pending.popLast() {
      guard let close = text.firstIndex(of: "}"), let open = text[..<close].lastIndex(of: "{")
      else {
        done.append(text)
        continue
      }
      pending += text[open..<close].dropFirst()
        .split(separator: ",", omittingEmptySubsequences: false)
        .map { String(text[..<open] + $0 + text[close...].dropFirst()) }
    }
    return done
  }
}
