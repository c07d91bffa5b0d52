import Basics
import Drill
import Foundation
import OSSupport
import Scenarios
import Wire

/// One launch that reported back.
struct ProbedLaunch {
  enum Purpose: String {
    case seed
    case migrate
    case again
    case plant
    case damaged
    case cleanUp = "clean-up"
  }

  var purpose: Purpose
  var build: String
  var status: ProbeStatus
}

/// The launches of one scenario on one phone, in the order of an update.
final class PhoneSession {
  /// A launch with no status file of its own by the deadline.
  struct Silence: Error {
    var purpose: ProbedLaunch.Purpose
    var app: BuiltApp
    var cause: String
  }

  /// Goes on every name. The damaged value gets a second one, and so starts from nothing.
  let suffix: String
  private(set) var launches: [ProbedLaunch] = []

  private let scenario: Scenario
  private let values: [String: Data]
  private let phone: any Phone
  private let patience: Double
  private var installed: BuiltApp?
  private var damagedSuffix: String { suffix + "d" }

  var hasInstalled: Bool { installed != nil }

  init(
    scenario: Scenario, values: [String: Data], suffix: String, phone: any Phone, patience: Double
  ) {
    (self.scenario, self.values, self.suffix) = (scenario, values, suffix)
    (self.phone, self.patience) = (phone, patience)
  }

  /// Installs a build over the last one and launches it once.
  func update(to app: BuiltApp, purpose: ProbedLaunch.Purpose) throws -> ProbeStatus {
    try phone.install(app)
    installed = app
    var request = request(suffix: suffix, values: values)
    request.isSeeding = purpose == .seed
    return try launch(app, purpose, request)
  }

  func launchAgain(_ app: BuiltApp) throws -> ProbeStatus {
    try launch(app, .again, request(suffix: suffix, values: values))
  }

  /// Has one launch plant values that are not UTF-8, and the next meet them. Nil if planting failed.
  func launchWithDamage(_ app: BuiltApp) throws -> ProbeStatus? {
    let damaged = values.mapValues { Data([0xFF, 0xFE]) + $0.prefix($0.count / 2) }
    var planting = ProbeRequest(suffix: suffix)
    planting.changes = scenario.secrets.map { secret in
      var place = ProbePlace(secret.from, suffix: damagedSuffix)
      place.item?[.accessGroup] = secret.from.keychain?.attributes[.accessGroup]?.name
      place.item?[.accessible] = secret.from.keychain?.accessible?.rawValue
      place.plant = damaged[secret.name]
      return place
    }
    guard try launch(app, .plant, planting).changes.allSatisfy({ $0 == 0 }) else { return nil }
    return try launch(app, .damaged, request(suffix: damagedSuffix, values: damaged))
  }

  /// Removes every item that carries a suffix of this session, and names those that may be left.
  func cleanUp() -> [String] {
    guard let installed else { return [] }
    let marker = scenario.marker.map { [Place.defaults(key: $0.key, suite: $0.suite)] } ?? []
    let places = scenario.secrets.flatMap { [$0.from] + ($0.to.map { [$0] } ?? []) } + marker
    var request = ProbeRequest(suffix: suffix)
    request.changes = [suffix, damagedSuffix].flatMap { suffix in
      places.map { ProbePlace($0, suffix: suffix) }
    }
    guard let status = try? launch(installed, .cleanUp, request) else {
      return request.changes.map(\.label)
    }
    return zip(request.changes, status.changes)
      .filter { $1 != 0 && $1 != Status.itemNotFound.code }.map(\.0.label)
  }

  private func request(suffix: String, values: [String: Data]) -> ProbeRequest {
    var request = ProbeRequest(suffix: suffix, values: values)
    request.places = scenario.secrets.flatMap { secret in
      [secret.from, secret.to ?? secret.from].map {
        ProbePlace($0, secret: secret.name, suffix: suffix)
      }
    }
    request.marker = scenario.marker.map { marker in
      var wanted = ProbeRequest.Marker(key: "\(marker.key)-\(suffix)", suite: marker.suite)
      wanted.text = marker.value.name
      if case .integer(let version) = marker.value { wanted.minimum = version }
      if case .bool(false) = marker.value { wanted.minimum = 0 }
      return wanted
    }
    return request
  }

  private func launch(
    _ app: BuiltApp, _ purpose: ProbedLaunch.Purpose, _ request: ProbeRequest
  ) throws -> ProbeStatus {
    // The tools report success for an app that crashes at once, so only the file counts.
    try phone.launch(app, request: request)
    let deadline = Deadline(after: patience)
    while true {
      let data = try phone.statusFile()
      let status = data.flatMap { try? JSONDecoder().decode(ProbeStatus.self, from: $0) }
      if let status, status.answers(request) {
        launches.append(ProbedLaunch(purpose: purpose, build: app.build, status: status))
        return status
      }
      guard !deadline.hasPassed else {
        let file =
          switch (data, status) {
          case (nil, _): "missing"
          case (_, nil): "unreadable"
          default: "from an earlier launch"
          }
        let cause = "after \(Int(patience.rounded(.up))) s its status file is \(file)"
        throw Silence(purpose: purpose, app: app, cause: cause)
      }
      Thread.sleep(forTimeInterval: min(0.25, deadline.secondsLeft))
    }
  }
}
