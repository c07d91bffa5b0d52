import Basics
import Foundation
import OSSupport
import Staging
import Synchronization
import SyntaxFacts

/// Parses one module's files with the syntax reader, and keeps each answer by the file's content.
struct SourceParser {
  /// The program, which links the SwiftSyntax of the toolchain that compiles it.
  private static func makeReader() -> Unit {
    var files = DropInModules.files(in: ["Code/SyntaxFacts", "Code/SyntaxReader"])
    for name in ["StableHash.swift", "SeededRandom.swift"] {
      files[name] = embeddedSources["Support/Basics/" + name]
    }
    let folder = Unit.hostLibraries
    let code = Unit(
      .swiftModule, name: "SyntaxReader", files: files,
      flags: ["-package-name", "keydrill", "-I", folder])
    return Unit(
      .executable(bundleSuffix: ""), name: "SyntaxReader", files: [:],
      flags: ["-L", folder, "-Xlinker", "-rpath", "-Xlinker", folder], needs: [code])
  }

  /// Texts are sent in batches of about this many bytes, which bounds the memory of both sides.
  private static let batchBytes: Int = 2 << 20

  private static let bytesWorthAThread: Int = 60_000
  /// Two versions of an app have most files in common, and decoding an answer costs as much as parsing.
  private static let decoded: Mutex<[String: any Sendable]> = Mutex([:])

  private let compiler: Compiler
  private let reader: Unit
  private let probe: ConditionProbe
  private let conditions: BuildConditions
  /// Differs between any two parsers that could answer differently.
  let key: String

  /// `flags` are those of the module's that change the language's version or features.
  init(compiler: Compiler, flags: [String], defines: [String], importable: Set<String>) {
    self.compiler = compiler
    reader = Self.makeReader()
    probe = ConditionProbe(compiler: compiler, flags: flags)
    conditions = BuildConditions(
      defines: defines, importable: importable.union(PlatformModules.onPhone))
    key = Unit.key(
      of: [compiler.toolchain.version, reader.key] + flags + ["-D"] + defines + ["-I"]
        + conditions.importable)
  }

  func outlines(of files: [(path: String, text: String)]) throws -> [OutlinedFile] {
    var outlines: [FileOutline] = try answers(.outline, for: files.map(\.text))
    // Only the parser can tell a regular expression from a division, and so a brace in one from code.
    let broken = outlines.indices.filter { outlines[$0].hasSyntaxError }
    let whole = try wholeOutlines(of: broken.map { files[$0].text })
    for (index, outline) in zip(broken, whole) { outlines[index] = outline }
    return zip(files, outlines).map { OutlinedFile(path: $0.path, text: $0.text, outline: $1) }
  }

  /// With the syntax of their code checked too.
  func wholeOutlines(of texts: [String]) throws -> [FileOutline] {
    try answers(.wholeOutline, for: texts)
  }

  func details(of texts: [String]) throws -> [FileDetail] { try answers(.detail, for: texts) }

  private func answers<Answer: Decodable & Sendable>(
    _ depth: SyntaxRequest.Depth, for texts: [String]
  ) throws
    -> [Answer]
  {
    let keys = texts.map { Unit.key(of: [key, depth.rawValue, $0]) }
    let known = Self.decoded.withLock { decoded in keys.map { decoded[$0] as? Answer } }
    let missing = known.indices.filter { known[$0] == nil }
    let size = missing.reduce(0) { $0 + texts[$1].utf8.count }
    let shares = min(
      ProcessInfo.processInfo.activeProcessorCount, 1 + size / Self.bytesWorthAThread)
    let parts = (0..<shares).map { share in missing.filter { $0 % shares == share } }
    let found = try Parallel.map(parts) { part in
      let records = try self.records(depth, for: part.map { (keys[$0], texts[$0]) })
      return try zip(part, records).map { ($0, try JSONDecoder().decode(Answer.self, from: $1)) }
    }
    var answers = known
    for (index, answer) in found.joined() {
      answers[index] = answer
      Self.decoded.withLock { $0[keys[index]] = answer }
    }
    return answers.compactMap(\.self)
  }

  private func records(_ depth: SyntaxRequest.Depth, for files: [(key: String, text: String)])
    throws -> [Data]
  {
    var records = files.map { compiler.cache.record($0.key) }
    var missing = records.indices.filter { records[$0] == nil }[...]
    while !missing.isEmpty {
      var size = 0
      let batch = missing.prefix { index in
        defer { size += files[index].text.utf8.count }
        return size < Self.batchBytes
      }
      missing = missing.dropFirst(batch.count)
      let texts = batch.map { depth == .outline ? Skeleton(files[$0].text).text : files[$0].text }
      for (index, record) in zip(batch, try ask(depth, texts)) {
        compiler.cache.setRecord(files[index].key, to: record)
        records[index] = record
      }
    }
    return records.compactMap(\.self)
  }

  private func ask(_ depth: SyntaxRequest.Depth, _ texts: [String]) throws -> [Data] {
    let program: String
    do {
      program = try compiler.build(reader) + "/" + reader.name
    } catch let failure as CompileFailure {
      throw NoVerdict(
        "keydrill's parser cannot be built against this toolchain's SwiftSyntax:\n"
          + failure.output.prefix(2000))
    }
    let request = SyntaxRequest(
      depth: depth, conditions: conditions, compiler: try probe.answers(for: texts), texts: texts)
    let result = try Subprocess.run(
      program, [], input: try JSONEncoder().encode(request), timeout: 900)
    var lines: [Data] = []
    var start = result.output.startIndex
    while let end = result.output.range(of: Data([0x0A]), in: start..<result.output.endIndex) {
      lines.append(result.output.subdata(in: start..<end.lowerBound))
      start = end.upperBound
    }
    guard result.status == 0, lines.count == texts.count else {
      throw NoVerdict("keydrill's parser failed: \(result.errorText.prefix(2000))")
    }
    return lines
  }
}
