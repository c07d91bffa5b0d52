import Basics
import Staging
import Testing

private func stage(_ source: String, defines: Set<String> = []) -> StagedSource {
  Stager.stage(
    source, path: "A.swift", options: StagingOptions(defines: defines, modules: ["Combine"]))
}

private func body(_ source: String) -> String {
  String(decoding: stage(source).text.utf8.drop { $0 != 0x0A }.dropFirst(), as: UTF8.self)
}

@Test(arguments: [
  ("#if os(iOS) || os(macOS)", "#if true    || false    "),
  ("#if !os(Linux)&&!(arch(arm64))", "#if !false    &&!(true       )"),
  ("#if A ||\n os( iOS )", "#if A ||\n true     "),
  ("#if targetEnvironment(simulator)", "#if false                       "),
  ("#if _runtime(_ObjC)", "#if true           "),
  ("#if canImport(UIKit.UIView)", "#if true                   "),
  ("#if canImport(Glibc)", "#if false           "),
  ("@objc(Old:x:) dynamic var a", "                      var a"),
  ("@objcMembers class A", "             class A"),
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
  ("if #available(iOS 99, *) {", "if false                 {"),
  ("if #unavailable(iOS 99.1) {", "if true                   {"),
  ("#!/usr/bin/swift", "///usr/bin/swift"),
])
func rewritesKeepLinesAndColumns(source: String, staged: String) {
  #expect(body(source) == staged)
}

@Test(arguments: [
  "// #if os(iOS) @objc", #""@objc Foundation.UserDefaults""#, "let a = os(iOS)",
  "#if A\nos(iOS)\n#endif", "#if canImport(Alamofire)", "let dynamic = optional\nvar b",
  "import struct Mine.Thing", "import Combine", "Security.level", "a.import\nb", "f(import x: Int)",
  "if #available(iOS 15.0, macOS 99, *) {", "Mine.Foundation.UserDefaults",
  #"NSClassFromString("XCTestCase")"#, #"dlsym(handle, "ptrace")"#,
])
func everythingElseIsLeftAlone(source: String) {
  #expect(body(source) == source)
  #expect(stage(source).refusals.isEmpty)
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
  let refusal = try #require(stage("\r\n  " + source).refusals.first)
  #expect(refusal.message.contains(name))
  #expect(refusal.position == SourcePosition(file: "A.swift", line: 2, column: 3))
}

@Test func onlyCompiledBranchesCount() {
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
  #expect(stage(source).imports == ["Foundation"])
  #expect(stage(source, defines: ["DEBUG"]).imports == ["CryptoKit"])
  #expect(stage(source).refusals.isEmpty)
}

@Test func thePathIsQuoted() {
  let staged = Stager.stage("\u{FEFF}a", path: "a\"\\\n.swift", options: StagingOptions())
  #expect(staged.text == #"#sourceLocation(file: "a\u{22}\u{5c}\u{a}.swift", line: 1)"# + "\na")
}

@Test func networkingComesWithFoundation() {
  #expect(body("let r: URLRequest").contains("\nimport FoundationNetworking\n"))
}

@Test func lockObserversAreNoticed() {
  #expect(stage("f(UIApplication.protectedDataDidBecomeAvailableNotification)").observesLock)
  #expect(stage(#"Name("UIApplicationProtectedDataDidBecomeAvailable")"#).observesLock)
  #expect(!stage("// protectedDataDidBecomeAvailableNotification").observesLock)
}

@Test func brokenSourceKeepsItsLines() {
  let pieces = [
    "#if ", "#else", "#endif", "os", "(", ")", "iOS ", "99", "&&", "!", "@objc ", "protocol ", ":",
    "import ", "class ", "Foundation", ".", "UserDefaults", "\n", "\"", "#available", "dlsym",
  ]
  var random = SeededRandom(seed: 2)
  for _ in 0..<2000 {
    let source = (0..<random.next() % 16).compactMap { _ in pieces.randomElement(using: &random) }
      .joined()
    #expect(body(source).count { $0 == "\n" } == source.count { $0 == "\n" }, "\(source)")
  }
}
