import Basics
import Foundation
import SyntaxFacts

/// For code that names an access group which the app has never been entitled to.
struct MissingGroupFixer: Fixer {
  func candidates(for trouble: Trouble) throws -> [Candidate] {
    let app = trouble.diagnosis.app
    // To give back a group that the update took away would be to undo it.
    let losses = trouble.losses.filter { loss in
      loss.reading.refusedGroups.contains { !loss.old.client.groups.contains($0) }
    }
    guard let group = losses.flatMap(\.reading.refusedGroups).first,
      let path = app.identity?.entitlementsFile
    else { return [] }
    let isAppGroup = group.hasPrefix("group.")
    let prefix = app.client.groups.first.map { $0.prefix { $0 != "." } + "." } ?? ""
    guard isAppGroup || group.hasPrefix(prefix), !group.contains(where: "<&".contains) else {
      return []
    }
    let file = SourceText(path: path, text: try app.tree.text(of: path))
    let edit =
      isAppGroup
      ? adding([group], to: "com.apple.security.application-groups", in: file)
      : adding(
        keychainGroups(ending: group.dropFirst(prefix.count), in: file),
        to: "keychain-access-groups", in: file)
    var candidate = Candidate(
      "entitles the app to '\(group)', which its provisioning profile must then allow",
      for: losses.map(\.secret))
    candidate.add([edit].compactMap(\.self), to: file)
    return [candidate]
  }

  /// The first of the list is where items go by default, and that must stay the app's own.
  private func keychainGroups(ending name: Substring, in file: SourceText) -> [String] {
    let hasList = file.text.contains(/keychain-access-groups<\/key>\s*<array>\s*<string>/)
    return ((hasList ? [] : ["$(CFBundleIdentifier)"]) + [name]).map {
      "$(AppIdentifierPrefix)" + $0
    }
  }

  private func adding(_ values: [String], to key: String, in file: SourceText) -> TextEdit? {
    let text = file.text
    func offset(_ index: String.Index) -> Int {
      text.utf8.distance(from: text.startIndex, to: index)
    }
    let unit = text.firstMatch(of: /\n([ \t]+)<key>/).map { String($0.1) } ?? "\t"
    let lines = values.map { "\(unit)\(unit)<string>\($0)</string>\n" }.joined()
    let list = "<array>\n\(lines)\(unit)</array>"
    guard let name = text.firstRange(of: "<key>\(key)</key>") else {
      guard let end = text.ranges(of: "</dict>").last else { return nil }
      return TextEdit(
        inserting: "\(unit)<key>\(key)</key>\n\(unit)\(list)\n", at: offset(end.lowerBound))
    }
    guard let end = text[name.upperBound...].firstRange(of: /<array\/>|[ \t]*<\/array>/) else {
      return nil
    }
    let isEmpty = text[end] == "<array/>"
    let range = offset(end.lowerBound)..<offset(isEmpty ? end.upperBound : end.lowerBound)
    return TextEdit(range, isEmpty ? list : lines)
  }
}
