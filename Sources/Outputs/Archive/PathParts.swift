import Foundation

/// An absolute path with the symbolic links of its folders resolved.
struct PathParts {
  private var parts: [Substring]

  init(folder: String) {
    let resolved = realpath(folder, nil)
    defer { free(resolved) }
    let path = resolved.map { String(cString: $0) } ?? URL(filePath: folder).standardized.path
    parts = path.split(separator: "/")
  }

  /// A link to the file itself is kept, because the paths inside a scenario start from there.
  init(file: String, in directory: String) {
    let given = (file.hasPrefix("/") ? file : directory + "/" + file).split(separator: "/")
    self.init(folder: "/" + given.dropLast().joined(separator: "/"))
    parts += given.suffix(1)
  }

  func path(from base: PathParts) -> String {
    let shared = zip(parts, base.parts).prefix { $0 == $1 }.count
    return (base.parts.dropFirst(shared).map { _ in ".." } + parts.dropFirst(shared))
      .joined(separator: "/")
  }

  func following(_ relativePath: String) -> String {
    var result = parts
    for part in relativePath.split(separator: "/") {
      if part == ".." { _ = result.popLast() } else { result.append(part) }
    }
    return "/" + result.joined(separator: "/")
  }
}
