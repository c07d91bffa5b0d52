import OSSupport

extension Paths {
  /// The way from `folder` to `path`.
  package static func relative(_ path: String, to folder: String) -> String {
    let (target, start) = (components(of: absolute(path)), components(of: absolute(folder)))
    let shared = zip(target, start).prefix { $0 == $1 }.count
    return (start.dropFirst(shared).map { _ in ".." } + target.dropFirst(shared)).joined(
      separator: "/")
  }
}
