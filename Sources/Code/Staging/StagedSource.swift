import Basics
import Foundation
import SyntaxFacts

/// Something in the source that keydrill cannot run as a device would.
package struct RefusedCode: Hashable, Sendable {
  package var offset: Int
  package var message: String
  package var help: String
}

/// Something that compiles, and that a launch does not run.
package struct BlindSpot: Hashable, Sendable {
  /// The module or the notification that it is about.
  package var subject: String
  package var position: SourcePosition
  package var message: String
}

/// One file as it is compiled here, and what was seen in it on the way.
package struct StagedSource: Sendable {
  /// Something about the code at one place that the build as a whole has to know.
  enum Feature: Hashable, Sendable {
    case lockObserver
    case dateObserver
    case droppedAssert
    case errorBridge
    case impliedImport(module: String)
    case blindSpot(BlindSpot)
  }

  /// Bridges a value ahead of a checked cast. `...` is the operator that binds just tighter than `as`.
  private static let errorBridge: String = """

    private struct KeydrillErrorBridge {}
    private func ... (value: Any?, _: KeydrillErrorBridge) -> Any? {
      guard let error = value as? any Swift.Error else { return value }
      let bridged = error as Foundation.NSError
      return bridged
    }

    """

  package let file: OutlinedFile
  package let detail: FileDetail
  /// The user's text, with the branches that are not compiled left blank.
  package let bytes: [UInt8]
  package let lines: LineTable
  package internal(set) var refusals: [RefusedCode] = []
  var writtenImports: Set<String> = []
  var edits: [TextEdit] = []
  var features: [(offset: Int, feature: Feature)] = []

  package var path: String { file.path }

  /// The modules that `text` imports.
  package var imports: Set<String> { writtenImports.union(impliedModules) }

  private var impliedModules: [String] {
    PlatformModules.implied.keys.sorted().filter { has(.impliedImport(module: $0)) }
  }

  /// What the compiler is given. It reports the user's own path and lines.
  package var text: String {
    var text = "#sourceLocation(file: \(Self.literal(path)), line: 1)\n"
    text += String(decoding: EditedText(bytes, edits: edits, lines: lines).bytes, as: UTF8.self)
    if has(.errorBridge) { text += Self.errorBridge }
    for module in impliedModules {
      text += "\n#if canImport(\(module))\nimport \(module)\n#endif\n"
    }
    return text
  }

  /// Whether the code listens for protected data becoming available or unavailable.
  package var observesLock: Bool { has(.lockObserver) }

  /// Whether it names the dates of keychain items.
  package var observesDates: Bool { has(.dateObserver) }

  /// Whether it has assertions that a release build would leave out.
  package var dropsAsserts: Bool { has(.droppedAssert) }

  /// Code that may matter on a device and will not run here.
  package var blindSpots: [BlindSpot] {
    features.compactMap { if case .blindSpot(let spot) = $0.feature { spot } else { nil } }
  }

  /// The body of every function, local ones too.
  package var functions: [StatementBlock] {
    var bodies: [StatementBlock] = []
    var pending = file.outline.declarations
    while let head = pending.popLast() {
      pending += head.members ?? []
      let own = detail.declarations[head.range.lowerBound]?.bodies ?? []
      if head.kind == .function { bodies += own }
      bodies += own.flatMap(\.allStatements).filter { $0.form == .declaration }.flatMap(\.blocks)
    }
    return bodies
  }

  package func position(at offset: Int) -> SourcePosition {
    SourcePosition(file: path, line: lines.line(at: offset), column: lines.column(at: offset))
  }

  /// A line as the user wrote it, less its indentation.
  package func line(_ number: Int) -> String? {
    guard let start = lines.offset(line: number, column: 1) else { return nil }
    let text = bytes[start...].prefix { $0 != UInt8(ascii: "\n") }
    return String(decoding: text, as: UTF8.self).trimmingCharacters(in: .whitespaces)
  }

  /// The offsets into the user's text of positions that the compiler gave.
  package func offsets(of positions: [SourcePosition]) -> [Int?] {
    let edited = EditedText(bytes, edits: edits, lines: lines)
    let table = LineTable(edited.bytes)
    return positions.map {
      table.offset(line: $0.line ?? 0, column: $0.column ?? 1).map(edited.originalOffset)
    }
  }

  /// The same file with more edits made. What they replace takes its edits and features with it.
  package func cut(_ cuts: [TextEdit], imports: Set<String>) -> StagedSource {
    let isKept = { (offset: Int) in !cuts.contains { $0.range.contains(offset) } }
    var result = self
    result.writtenImports = imports
    result.edits = edits.filter { isKept($0.range.lowerBound) } + cuts
    result.features = features.filter {
      // A branch that is not compiled may be all that would have called the code that is left out.
      if case .blindSpot = $0.feature { true } else { isKept($0.offset) }
    }
    result.refusals = refusals.filter { isKept($0.offset) }
    return result
  }

  private func has(_ feature: Feature) -> Bool { features.contains { $0.feature == feature } }

  private static func literal(_ text: String) -> String {
    let escaped = text.unicodeScalars.map { scalar in
      let isPlain = scalar.value >= 0x20 && scalar.value != 0x7F && scalar != "\"" && scalar != "\\"
      return isPlain ? String(scalar) : "\\u{\(String(scalar.value, radix: 16))}"
    }
    return "\"\(escaped.joined())\""
  }
}
