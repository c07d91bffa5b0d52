import Basics

/// The errors of choosing a target, which are the same for a project and a package.
package enum TargetChoice {
  package static func unclear(
    among names: [String], in project: String, at position: SourcePosition?
  )
    -> InputError
  {
    guard !names.isEmpty else {
      return InputError("\(project) has no app or library for iOS", at: position)
    }
    return InputError(
      "\(project) has \(names.count) targets that could be meant; name one as the target",
      at: position, help: list(names))
  }

  package static func unknown(
    _ name: String, among names: [String], in project: String, at position: SourcePosition?
  ) -> InputError {
    let nearest = Spelling.nearest(to: name, in: names).map { "did you mean '\($0)'? " } ?? ""
    return InputError(
      "\(project) has no target '\(name)'", at: position, help: nearest + list(names))
  }

  static func list(_ names: [String]) -> String {
    names.isEmpty
      ? "it has none for iOS" : "use one of: " + Set(names).sorted().joined(separator: ", ")
  }
}
