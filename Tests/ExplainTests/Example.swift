import Drill

/// One half of a defect's page, as a type of its own in the app that holds them all.
struct Example {
  let name: String
  let code: String
  let setting: Setting

  var file: String { name + ".swift" }

  /// The page's text begins on line 2. The setting's code has a file of its own.
  var source: String {
    "import CryptoKit; import Foundation; import UIKit; @MainActor struct \(name) {\n\(code)\n}\n"
  }

  var pointedLine: Int? {
    code.split(separator: "\n", omittingEmptySubsequences: false)
      .firstIndex { $0.contains(DefectPage.pointer) }.map { $0 + 2 }
  }

  /// The access groups, where a comment on the page gives them.
  var groups: Substring? { code.firstMatch(of: /Entitled to: (.*)/)?.1 }

  func declares(_ function: String) -> Bool {
    (code + setting.support).contains("func \(function)(")
  }
}

extension Defect {
  var before: Example { Example(name: "\(self)Before", code: page.before, setting: setting) }
  var after: Example { Example(name: "\(self)After", code: page.after, setting: setting) }
}
