import Wire

/// The versions that each build has unless its `info` gives them. They rise from build to build.
package struct BundleVersion {
  package private(set) var marketing: String = "0.0"
  package private(set) var build: Int = 0

  package init() {}

  /// Takes the number in an id such as `v1.4`, or else the next major version.
  package mutating func advance(toBuild id: String) {
    let number = id.wholeMatch(of: /[vV]?([0-9]{1,9}(?:\.[0-9]+){0,3})/)
    marketing = number.map { String($0.1) } ?? "\(Self.leadingNumber(of: marketing) + 1).0"
    build += 1
  }

  package mutating func adopt(_ info: [String: StoredValue]) {
    func text(_ key: String) -> String? {
      info[key]?.bytes.map(\.exposedText)
    }
    marketing = text("CFBundleShortVersionString") ?? marketing
    build = text("CFBundleVersion").map(Self.leadingNumber) ?? build
  }

  private static func leadingNumber(of text: String) -> Int {
    Int(text.prefix(while: \.isNumber).prefix(18)) ?? 0
  }
}
