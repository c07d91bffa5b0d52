import DeviceModel
import Foundation
import Scenarios
import Testing
import Wire

@testable import Checking

struct MoveFinderTests {
  @Test func aLazyGetterIsFollowedWithoutFillingItsDestination() throws {
    let finder = try discover { app in
      for account in ["a", "b"] {
        guard try app.item("new", account) == nil, let old = try app.item("old", account) else {
          continue
        }
        try app.add("new", account, old)
        try app.send(.delete(app.query("old", account)))
      }
    }
    #expect(finder.summary == ["a old > a new", "b old > b new"])
    #expect(finder.sightings.count == 1 && finder.obstacles.isEmpty)
    #expect(finder.moves.allSatisfy { !$0.keepsSource })
  }

  @Test func flagsAndVersionsAreTriedBothWays() throws {
    let finder = try discover { app in
      guard try app.value("hasLaunched") == .bool(true) else { return }
      if try app.value("schema") == .integer(2), let token = try app.value("token") {
        try app.add("s", "token", token)
      }
      try app.set("schema", .integer(3))
    }
    #expect(finder.summary == ["token > token s"])
    #expect(
      finder.sightings.first?.store.values[.defaults(domain: "app", key: "schema")] == .integer(2))
    #expect(finder.moves.first?.keepsSource == true)
  }

  @Test func valuesThatMoveOnlyTogetherArePlantedTogether() throws {
    let finder = try discover { app in
      let (user, password) = try (app.value("user"), app.value("password"))
      guard let user, let password else { return }
      try app.add("s", "user", user)
      try app.add("s", "password", password)
    }
    #expect(finder.summary == ["user > user s", "password > password s"])
  }

  @Test func aListOfAccountsLeadsToTheItemOfEach() throws {
    struct Account: Decodable { var id: String, age: Int }
    let shape = ValueShape.list(
      .record([.init("id", .leaf(.text)), .init("age", .constant(.integer(1)))]))
    let finder = try discover(shapes: [shape]) { app in
      guard let bytes = try app.value("accounts")?.bytes,
        let accounts = try? JSONDecoder().decode([Account].self, from: Data(bytes.exposed))
      else { return }
      for account in accounts {
        if let old = try app.item("old", account.id) { try app.add("new", account.id, old) }
      }
    }
    #expect(finder.moves.map(\.to.names.last) == ["new"])
    #expect(finder.sightings.map(\.plants.count) == [2])
  }

  @Test func aFieldOfAPropertyListIsFollowed() throws {
    struct Login: Decodable { var token: String, host: URL? = nil }
    let finder = try discover(shapes: [.record([.init("token", .leaf(.text))])]) { app in
      guard let bytes = try app.value("login")?.bytes,
        let login = try? PropertyListDecoder().decode(Login.self, from: Data(bytes.exposed))
      else { return }
      try app.add("s", "a", .text(login.token))
    }
    #expect(finder.moves.map(\.field) == ["token"])
  }

  @Test func bytesThatAreDecodedAfterTheMoveArePlantedInTheirShape() throws {
    let finder = try discover(shapes: [.record([.init("token", .leaf(.text))])]) { app in
      guard let old = try app.value("login"), let bytes = old.bytes else { return }
      try app.add("s", "a", old)
      let login = try? JSONDecoder().decode([String: String].self, from: Data(bytes.exposed))
      if login == nil { _ = try app.value("fallback") }
    }
    #expect(finder.moves.map(\.field) == ["token"])
  }

  @Test func aValueThatTheLaunchDestroysStillHasItsDestination() throws {
    let finder = try discover(groups: ["TEAM.shared"]) { app in
      guard let old = try app.item("s", "a") else { return }
      try app.add("s", "a", old, [.accessGroup: .text("TEAM.shared")])
      try app.send(.delete(app.query("s", "a")))
    }
    guard case .keychain(let from) = finder.moves.first?.from else { throw CancellationError() }
    #expect(from.attributes[.accessGroup] == .text("TEAM.app"))
    #expect(finder.summary == ["a s > a s"])
  }

  @Test func aChangeOfProtectionIsAMove() throws {
    let finder = try discover { app in
      try app.send(.update(app.query("s", "a"), changes: [.accessible: .text("ck")]))
    }
    guard case .keychain(let to) = finder.moves.first?.to else { throw CancellationError() }
    #expect(to.accessible == .afterFirstUnlock)
  }

  @Test func aGeneratedDestinationIsLeftToObservation() throws {
    let finder = try discover { app in
      if let token = try app.value("token") { try app.add("s", "id\(app.seed)", token) }
    }
    #expect(finder.moves.map(\.to) == [.auto])
  }

  @Test func aStepThatCannotRunIsAvoidedAndReported() throws {
    let finder = try discover { app in
      if try app.value("step1") == nil { throw ScriptedApp.Storage.Trap(line: 1) }
      if try app.value("step2") == nil, let token = try app.value("token") {
        try app.add("s", "a", token)
      }
      try app.set("step2", .bool(true))
      if try app.value("step3") == nil { try app.set("step3", .bool(true)) }
    }
    #expect(finder.summary == ["token > a s"])
    #expect(
      Set(finder.sightings.flatMap(\.plants).flatMap(\.place.names)) == ["step1", "token", "step3"])
    guard case .avoided(let flag, _) = finder.obstacles.first else { throw CancellationError() }
    #expect(flag.names == ["step1"])
  }

  @Test func aStepThatWouldHaveMadeTheMoveIsNotMarkedAsDone() throws {
    let finder = try discover { app in
      for step in ["first", "unrelated", "second"] where try app.value(step) == nil {
        if step != "unrelated", let token = try app.value("token") { try app.add("s", "a", token) }
        try app.set(step, .bool(true))
      }
    }
    #expect(finder.sightings.flatMap(\.plants).flatMap(\.place.names) == ["token", "unrelated"])
  }

  @Test func aStepThatHandlesTheValueIsNotAvoided() throws {
    let finder = try discover { app in
      guard let token = try app.value("token") else { return }
      try app.add("staging", "a", token)
      guard try app.value("step2") != .bool(true) else { return }
      try app.add("s", "a", token)
      throw ScriptedApp.Storage.Trap(line: 1)
    }
    #expect(!finder.obstacles.contains { if case .avoided = $0 { true } else { false } })
    #expect(finder.obstacles.contains { if case .unfinished = $0 { true } else { false } })
  }

  @Test func aMoveThatNoLaunchFinishesIsKnownToBeUnfinished() throws {
    let finder = try discover { app in
      if let pin = try app.value("pin") { try app.add("s", "pin", pin) }
      guard let token = try app.value("token") else { return }
      try app.add("s", "token", token)
      throw ScriptedApp.Storage.Trap(line: 1)
    }
    #expect(finder.summary == ["pin > pin s"] && finder.hasUnfinishedMove)
  }

  @Test(arguments: [false, true])
  func whatCannotBeFollowedIsAnObstacle(isRefused: Bool) throws {
    let finder = try discover { app in
      guard let token = try app.value("token") else { return }
      try app.add(
        "s", "a", isRefused ? token : .text("sealed"),
        isRefused ? [.accessGroup: .text("other")] : [:])
      try app.set("token", nil)
    }
    #expect(finder.moves.isEmpty)
    switch finder.obstacles.first {
    case .refused(_, let status, _): #expect(isRefused && status == .missingEntitlement)
    case .transformed: #expect(!isRefused)
    default: Issue.record("no obstacle")
    }
  }

  @Test func codeThatOnlyReadsMovesNothing() throws {
    let finder = try discover { app in _ = try (app.value("token"), app.item("s", "a")) }
    #expect(finder.moves.isEmpty && finder.obstacles.isEmpty)
  }
}
