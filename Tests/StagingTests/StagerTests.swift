import Basics
import Staging
import Testing

private func body(_ source: String) throws -> String {
  String(decoding: try stage(source).text.utf8.drop { $0 != 0x0A }.dropFirst(), as: UTF8.self)
}

@Test(arguments: [
  ("@objc(Old:x:) dynamic var a", "                      var a"),
  ("@objcMembers class A {}", "             class A {}"),
  ("@objc protocol P {}", "      protocol P: AnyObject {}"),
  ("@objc public protocol P: Q {}", "      public protocol P: AnyObject, Q {}"),
  ("import os.log", "import os    "),
  ("import class Foundation.UserDefaults", "import Foundation                   "),
  ("@_exported import CoreFoundation", "@_exported import Foundation    "),
  ("import Darwin.C", "import Foundation"),
  ("!Foundation.UserDefaults.standard", "!DropIn    .UserDefaults.standard"),
  ("`UIKit`\n.`UserDefaults`", "DropIn \n.`UserDefaults`"),
  ("Foundation::UserDefaults", "DropIn    ::UserDefaults"),
  ("let f = Security.SecItemAdd", "let f = DropIn  .SecItemAdd"),
  (#""\(Foundation.NSLog)""#, #""\(NSLog           )""#),
  ("NSUserDefaults.standard", "`UserDefaults`.standard"),
  ("if #available(iOS 99, *) {", "if KeydrillSystem.isAtLeast(99, 0, 0) {"),
  ("if #unavailable(iOS 99.1) {", "if !KeydrillSystem.isAtLeast(99, 1, 0) {"),
  ("#!/usr/bin/swift", "///usr/bin/swift"),
])
func rewritesKeepLinesAndColumns(source: String, staged: String) throws {
  #expect(try body(source) == staged)
}

@Test(arguments: [
  "// #if os(iOS) @objc", #""@objc Foundation.UserDefaults""#, "let a = os(iOS)",
  "let dynamic = optional\nvar b",
  "import struct Mine.Thing", "import Combine", "Security.level", "a.import\nb", "f(import x: Int)",
  "if #available(macOS 99, *) {}", "Mine.Foundation.UserDefaults",
  #"NSClassFromString("XCTestCase")"#, #"dlsym(handle, "ptrace")"#,
])
func everythingElseIsLeftAlone(source: String) throws {
  #expect(try body(source) == source)
  #expect(try stage(source).refusals.isEmpty)
}

@Test(arguments: [
  ("#selector(run)", "#selector"), ("#keyPath(a)", "#keyPath"), ("@NSManaged var a", "NSManaged"),
  ("optional func f()", "optional"), ("method_exchangeImplementations(a, b)", "method_exchange"),
  (#"dlsym(h, "SecItemAdd")"#, "dlsym"), ("dlsym(h, name)", "dlsym"),
  (#"dlsym(h, "Sec" + "ItemAdd")"#, "dlsym"), (#"NSClassFromString("NSUserDefaults")"#, "NSClass"),
  ("CFPreferencesSetMultiple(a, b, c)", "CFPreferencesSetMultiple"),
  ("URLCredentialStorage.shared", "URLCredentialStorage"),
])
func whatCannotRunIsRefusedByName(source: String, name: String) throws {
  let staged = try stage("\n  " + source)
  let refusal = try #require(staged.refusals.first)
  #expect(refusal.message.contains(name))
  #expect(
    staged.position(at: refusal.offset) == SourcePosition(file: "A.swift", line: 2, column: 3))
}

@Test func onlyCompiledBranchesCount() throws {
  let source = """
    #if os(macOS)
    import AppKit
    #selector(a)
    #elseif DEBUG && !os(tvOS)
    import CryptoKit
    #else
    #if swift(<5)
    import Old
    #endif
    import SwiftUI
    #endif
    """
  #expect(try stage(source).imports == ["Foundation"])
  #expect(try stage(source, defines: ["DEBUG"]).imports == ["CryptoKit"])
  #expect(try stage(source).refusals.isEmpty)
}

@Test func thePathIsQuoted() throws {
  let staged = try stage("a", path: "a\"\\\n.swift")
  #expect(staged.text == #"#sourceLocation(file: "a\u{22}\u{5c}\u{a}.swift", line: 1)"# + "\na")
}

@Test func networkingComesWithFoundation() throws {
  #expect(try body("let r: URLRequest").contains("\nimport FoundationNetworking\n"))
}

@Test func lockObserversAreNoticed() throws {
  #expect(try stage("f(UIApplication.protectedDataDidBecomeAvailableNotification)").observesLock)
  #expect(try stage(#"Name("UIApplicationProtectedDataDidBecomeAvailable")"#).observesLock)
  #expect(try !stage("// protectedDataDidBecomeAvailableNotification").observesLock)
}

@Test func brokenSourceKeepsItsLines() throws {
  let pieces = [
    "#if ", "#else", "#endif", "os", "(", ")", "iOS ", "99", "&&", "!", "@objc ", "protocol ", ":",
    "import ", "class ", "Foundation", ".", "UserDefaults", "\n", "\"", "#available", "dlsym",
  ]
  var random = SeededRandom(seed: 2)
  let sources = (0..<500).map { _ in
    (0..<random.next() % 16).compactMap { _ in pieces.randomElement(using: &random) }.joined()
  }
  for (source, staged) in zip(sources, try stage(sources)) {
    #expect(staged.text.count { $0 == "\n" } == source.count { $0 == "\n" } + 1, "\(source)")
  }
}

@Test(arguments: [
  ("os(iOS) || os(macOS)", true), ("!os(Linux) && !(arch(arm64))", false),
  ("(A ||\n os( iOS ))", true), ("targetEnvironment(simulator)", false), ("_runtime(_ObjC)", true),
  ("canImport(UIKit.UIView)", true), ("canImport(Glibc)", false), ("canImport(Combine)", true),
  ("canImport(Alamofire)", false), ("swift(>=6.0)", false), ("swift(<6.0)", true),
  ("compiler(>=6.0)", true), ("compiler(>=99)", false), ("hasFeature(Unheard)", false),
  ("hasFeature(ExistentialAny)", false), ("hasAttribute(unheard)", false), ("$Unheard", false),
  ("hasAttribute(discardableResult)", true), ("$TypedThrows", true),
])
func aConditionIsAnsweredAsOnAnIPhone(condition: String, holds: Bool) throws {
  let text = try body("#if \(condition)\nyes()\n#else\nno()\n#endif")
  #expect(text.filter { !$0.isWhitespace } == (holds ? "yes()" : "no()"))
}

@Test func aConditionThatCannotBeReadIsRefused() throws {
  #expect(try stage("#if unheard(of)\nf()\n#endif").refusals.count == 1)
}

@Test(arguments: [
  ("@Observable final class Session {}", ["Observation"]),
  ("final class Session { @Published var name = 0 }", ["Combine"]),
  ("let isOpen = UIApplication.shared.isProtectedDataAvailable", ["UIKit"]),
  ("let names: Observable<String>", []),
])
func namesThatIOSPassesOnAreImported(source: String, modules: [String]) throws {
  #expect(try stage(source).imports.sorted() == modules)
}
