import Conformance
import DeviceModel
import OSSupport
import Scenarios
import SwiftHost
import Testing
import Wire

/// An app that takes each request from its defaults, makes it, and leaves the answer there.
private let relay = """
  import Foundation

  func object(_ value: Any) -> Any {
    guard let entries = value as? [String: Any] else { return value }
    guard let protection = entries["protection"] as? String, let bits = entries["flags"] as? UInt
    else { return NSNull() }
    let flags = SecAccessControlCreateFlags(rawValue: bits)
    return SecAccessControlCreateWithFlags(nil, protection as CFString, flags, nil) as Any
  }

  func storable(_ result: Any) -> Any {
    if let all = result as? [Any] { return all.map(storable) }
    return (result as? [String: Any])?.filter { $0.key != kSecAttrAccessControl as String } ?? result
  }

  func relay() {
    while let request = UserDefaults.standard.dictionary(forKey: "request") as? [String: [String: Any]] {
      let parts = request.mapValues { $0.mapValues(object) as CFDictionary }
      var result: CFTypeRef?
      var status = errSecUnimplemented
      if let item = parts["add"] { status = SecItemAdd(item, &result) }
      if let query = parts["copy"] { status = SecItemCopyMatching(query, &result) }
      if let query = parts["update"], let new = parts["changes"] { status = SecItemUpdate(query, new) }
      if let query = parts["delete"] { status = SecItemDelete(query) }
      UserDefaults.standard.set([status] + (result.map { [storable($0)] } ?? []), forKey: "answer")
    }
    print(ProcessInfo().isOperatingSystemAtLeast(.init(majorVersion: 15, minorVersion: 0, patchVersion: 0)))
  }
  """

private func request(for call: StorageCall) -> StoredValue {
  func storable(_ value: StoredValue) -> StoredValue {
    guard case .accessControl(let control) = value else {
      return value == .null ? .dictionary([:]) : value
    }
    return .dictionary([
      "protection": .text(control.protection), "flags": .integer(Int64(control.flags.rawValue)),
    ])
  }
  let parts: [String: Attributes] =
    switch call {
    case .add(let item): ["add": item]
    case .copy(let query): ["copy": query]
    case .update(let query, let changes): ["update": query, "changes": changes]
    case .delete(let query): ["delete": query]
    default: [:]
    }
  return .dictionary(parts.mapValues { .row($0.mapValues(storable)) })
}

@Test func everyConformanceCasePassesFromACompiledApp() throws {
  let file = Project.checkout + "/fixtures/cases.json"
  let cases = try CasesFile.parse(TextFile.read(file, limit: 1 << 20), file: file)
  let build = try Project(["App/Relay.swift": relay], launch: "relay()").build()
  defer { build.shutDown() }
  var launch = try build.start(LaunchRequest())
  _ = try launch.resume(with: nil)

  func relayed(_ call: StorageCall, to bench: ModelBench) throws -> StorageReply? {
    guard
      case .call(let made, _) = try launch.resume(
        with: StorageReply(.success, value: request(for: call))),
      case .call(.writeDefault(_, _, .array(let answer)), _) = try launch.resume(
        with: bench.perform(made)),
      case .integer(let status) = answer.first
    else { return nil }
    _ = try launch.resume(with: StorageReply(.success))
    return StorageReply(Status(Int32(status)), value: answer.dropFirst().first)
  }

  for test in cases {
    let bench = ModelBench(groups: test.groups)
    let result = test.run(arrange: bench.arrange) { call throws(UnsupportedCall) in
      guard let reply = try? relayed(call, to: bench) else {
        throw UnsupportedCall(name: "the relay")
      }
      return reply
    }
    try #require(result == .passed, "\(test.id)")
  }
  guard case .ended(let end) = try launch.resume(with: StorageReply(.itemNotFound)) else {
    Issue.record("the app went on after its last request")
    return
  }
  // The app also sees a recent iOS, not the host's kernel version.
  #expect(end.output.flatMap(\.bytes.exposed) == Array("true\n".utf8))
}
