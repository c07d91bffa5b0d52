import Foundation
import SwiftIfConfig
import SwiftParser
import SwiftSyntax

/// What `#if` is told: the compiler's own account of itself, on an iPhone.
struct PhoneConfiguration {
  let importable: Set<String>
  private let defines: [String]
  private let compiler: CompilerAnswers

  init(_ request: SyntaxRequest) {
    importable = Set(request.conditions.importable)
    defines = request.conditions.defines
    compiler = request.compiler
  }
}

extension PhoneConfiguration: BuildConfiguration {
  var targetPointerBitWidth: Int { 64 }
  var targetAtomicBitWidths: [Int] { [8, 16, 32, 64, 128] }
  var endianness: Endianness { .little }
  var languageVersion: VersionTuple { VersionTuple(components: compiler.languageVersion) }
  var compilerVersion: VersionTuple { VersionTuple(components: compiler.compilerVersion) }

  func isCustomConditionSet(name: String) -> Bool {
    name.hasPrefix("$") ? hasFeature(name: String(name.dropFirst())) : defines.contains(name)
  }

  func hasFeature(name: String) -> Bool { compiler.trueTests.contains("hasFeature(\(name))") }
  func hasAttribute(name: String) -> Bool { compiler.trueTests.contains("hasAttribute(\(name))") }
  func isActiveTargetOS(name: String) -> Bool { name == "iOS" || name == "anyAppleOS" }
  func isActiveTargetArchitecture(name: String) -> Bool { name == "arm64" }
  func isActiveTargetEnvironment(name: String) -> Bool { false }
  func isActiveTargetRuntime(name: String) -> Bool { name == "_ObjC" || name == "_multithreaded" }
  func isActiveTargetPointerAuthentication(name: String) -> Bool { name == "_none" }
  func isActiveTargetObjectFormat(name: String) -> Bool { name == "MachO" }

  func canImport(importPath: [(TokenSyntax, String)], version: CanImportVersion) -> Bool {
    importPath.first.map { importable.contains($0.1) } ?? false
  }
}

/// A file with every `#if` resolved. What is not compiled is blank, so offsets are the user's.
struct ActiveFile {
  private(set) var tree: SourceFileSyntax
  private(set) var bytes: [UInt8]
  private(set) var inactive: [Range<Int>] = []
  private(set) var unimportable: [NameUse] = []
  private(set) var refusals: [SyntaxRefusal] = []

  var firstSyntaxError: Int? {
    guard refusals.isEmpty, tree.hasError else { return refusals.first?.offset }
    var broken = Syntax(tree)
    while let inner = broken.children(viewMode: .all).first(where: \.hasError) { broken = inner }
    return min(broken.bytes.lowerBound, bytes.count)
  }

  init(_ text: String, configuration: PhoneConfiguration) {
    bytes = Array(text.utf8)
    tree = Parser.parse(source: text)
    guard Data(bytes).range(of: Data("#if".utf8)) != nil else { return }
    let resolver = ConditionResolver(configuration)
    resolver.walk(tree)
    (inactive, unimportable) = (resolver.inactive, resolver.unimportable)
    refusals = resolver.malformed.map { SyntaxRefusal(reason: .malformedCondition, offset: $0) }
    for offset in inactive.joined() where bytes[offset] != UInt8(ascii: "\n") {
      bytes[offset] = UInt8(ascii: " ")
    }
    tree = Parser.parse(source: String(decoding: bytes, as: UTF8.self))
  }
}

/// Chooses the branch of each `#if` that is itself in a chosen branch.
private final class ConditionResolver: SyntaxVisitor {
  private(set) var inactive: [Range<Int>] = []
  private(set) var unimportable: [NameUse] = []
  private(set) var malformed: [Int] = []
  private let configuration: PhoneConfiguration

  init(_ configuration: PhoneConfiguration) {
    self.configuration = configuration
    super.init(viewMode: .sourceAccurate)
  }

  override func visit(_ node: IfConfigDeclSyntax) -> SyntaxVisitorContinueKind {
    let (clause, diagnostics) = node.activeClause(in: configuration)
    if node.poundEndif.presence == .missing
      || node.clauses.contains(where: { $0.condition?.hasError == true })
      || diagnostics.contains(where: { $0.diagMessage.severity == .error })
    {
      malformed.append(node.bytes.lowerBound)
      return .skipChildren
    }
    for tested in node.clauses {
      if let condition = tested.condition { noteUnimportable(in: condition) }
      if tested.id == clause?.id { break }
    }
    guard let elements = clause?.elements, !elements.bytes.isEmpty else {
      inactive.append(node.bytes)
      return .skipChildren
    }
    inactive.append(node.bytes.lowerBound..<elements.bytes.lowerBound)
    inactive.append(elements.bytes.upperBound..<node.bytes.upperBound)
    walk(elements)
    return .skipChildren
  }

  private func noteUnimportable(in condition: ExprSyntax) {
    let tokens = Array(condition.tokens(viewMode: .sourceAccurate))
    for (test, module) in zip(tokens, tokens.dropFirst(2))
    where test.text == "canImport" && !configuration.importable.contains(module.text) {
      unimportable.append(NameUse(name: module.text, range: module.bytes))
    }
  }
}
