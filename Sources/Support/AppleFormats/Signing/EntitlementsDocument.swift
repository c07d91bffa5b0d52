import Foundation
import OSSupport

/// Entitlements in a file of their own: an .entitlements file, or anything that codesign prints.
package struct EntitlementsDocument: Sendable {
  /// Nil when codesign printed none.
  package var entries: [String: PlistValue]?
  /// The line of each key, for the forms that have lines.
  package var keyLines: [[String]: Int] = [:]

  package init(_ data: Data) throws(Malformed) {
    let (body, skippedLines) = try Self.droppingMessages(from: data)
    if CodeSignature.matches(body) {
      entries = try CodeSignature.entitlements(in: body)
    } else if DEREntitlements.matches(body) {
      entries = try DEREntitlements.read(body)
    } else if body.starts(with: "bplist".utf8) {
      entries = try CodeSignature.xml(body)
    } else {
      try read(text: String(repeating: "\n", count: skippedLines) + Self.text(of: body))
    }
  }

  private mutating func read(text: String) throws(Malformed) {
    // Messages can also follow the output, even on its last line. Blanking keeps line numbers.
    var lines: [String] = []
    for line in TextFile.lines(of: text.filter { $0 != "\0" }) {
      let end = line.contains("</plist>") ? line.firstRange(of: "</plist>")?.upperBound : nil
      let tail = line[(end ?? line.startIndex)...]
      lines.append(try Self.isMessage(tail.utf8) ? String(line[..<tail.startIndex]) : line)
    }
    guard let first = lines.first(where: { !$0.allSatisfy(\.isWhitespace) }) else { return }
    if first.drop(while: \.isWhitespace).hasPrefix("[Dict]") {
      entries = try CodesignText.read(lines)
      return
    }
    let data = Data(lines.joined(separator: "\n").utf8)
    guard PropertyList.format(of: data) != nil else {
      throw Malformed(
        "this is not an entitlements file, codesign output, an executable or an archive of an app")
    }
    let list = try PropertyList(data)
    guard let dictionary = list.root.dictionary else {
      throw Malformed("the entitlements are not a dictionary")
    }
    (entries, keyLines) = (dictionary, list.keyLines)
  }

  /// Captures often begin with what codesign wrote to standard error, even before binary output.
  private static func droppingMessages(from data: Data) throws(Malformed) -> (Data, lines: Int) {
    var (rest, count) = (data, 0)
    while case let line = rest.prefix(while: { $0 != 0x0A && $0 != 0x0D }), try isMessage(line) {
      rest = rest.dropFirst(line.count)
      rest = rest.dropFirst(rest.starts(with: [0x0D, 0x0A]) ? 2 : 1)
      count += 1
    }
    return (rest, count)
  }

  private static func isMessage(_ line: some Collection<UInt8>) throws(Malformed) -> Bool {
    let text = String(decoding: line.prefix(2000), as: UTF8.self).lowercased()
    if text.hasPrefix("<") || text.hasPrefix("[") { return false }
    for failure in [
      "invalid entitlements blob", "is not signed at all", "no such file or directory",
    ]
    where text.contains(failure) {
      throw Malformed("codesign printed an error instead of entitlements: \(failure)")
    }
    return ["executable=", "warning:", "$ codesign", "% codesign"].contains(where: text.hasPrefix)
  }

  private static func text(of data: Data) throws(Malformed) -> String {
    let namesTeam = data.firstRange(of: Data("<key>TeamIdentifier</key>".utf8)) != nil
    if namesTeam, PropertyList.format(of: data) == nil { throw profile }
    return try data.decodedText()
  }

  package static let profile: Malformed = Malformed(
    "this is a provisioning profile, which lists what an app may claim, not what it does",
    help: "pass the .app, the .ipa or the .entitlements file")
}
