import Basics
import DeviceModel
import Scenarios
import Wire

/// One unharmed launch, and all that it did.
struct Observation {
  struct Call {
    let call: StorageCall
    let site: CallSite
    let outcome: CallOutcome
  }

  /// More than any launch makes, so that one which loops is cut off.
  private static let mostCalls: Int = 5000

  let client: Client
  let before: Store
  private(set) var after: Store
  private(set) var calls: [Call] = []
  private(set) var reads: [String: ReadResult] = [:]
  var failure: LaunchFailure?
  /// The code that cannot run here, if that is what the failure is.
  var stop: NoVerdict?

  init(
    of build: any Build, as client: Client, on store: Store,
    request: LaunchRequest = LaunchRequest()
  ) throws {
    self.client = client
    (before, after) = (store, store)
    var device = Device(store: store)
    var request = request
    request.files = store.listing(for: client)
    request.standardDefaults = device.standardDefaults(of: client)
    var launch = try build.start(request)
    defer { launch.abandon() }
    var event = try launch.resume(with: nil)
    while case .call(let call, let site) = event {
      guard calls.count < Self.mostCalls else {
        failure = LaunchFailure(.hung, detail: "it keeps making storage calls", site: site)
        break
      }
      do throws(UnsupportedCall) {
        calls.append(Call(call: call, site: site, outcome: try device.perform(call, as: client)))
      } catch {
        let detail = "it uses \(error.name), which keydrill's model does not cover"
        failure = LaunchFailure(.trapped, detail: detail, site: site)
        break
      }
      event = try launch.resume(with: calls.last?.outcome.reply)
    }
    if case .ended(let end) = event { (failure, reads) = (end.failure, end.reads) }
    after = device.store
  }

  /// The access groups that it named and has no entitlement to.
  var refusedGroups: [String] {
    let refused = calls.filter { $0.outcome.reply.status == .missingEntitlement }
    let queries = refused.flatMap { traced -> [Attributes] in
      switch traced.call {
      case .add(let query), .copy(let query), .delete(let query): [query]
      case .update(let query, let changes): [query, changes]
      default: []
      }
    }
    return queries.compactMap { $0[.accessGroup]?.bytes?.exposedText }
      .filter { !client.groups.contains($0) }
  }

  /// The status of its last add, if it has added something and the keychain has taken nothing.
  var refusalOfEverySave: Status? {
    let statuses = calls.compactMap { traced -> Status? in
      if case .add = traced.call { traced.outcome.reply.status } else { nil }
    }
    return statuses.contains(.success) || statuses.contains(.duplicateItem) ? nil : statuses.last
  }

  /// The places where it looked and found nothing, each once, in order.
  var looks: [Place] {
    calls.filter { $0.outcome.reply.status == .itemNotFound }
      .compactMap { Place(soughtBy: $0.call, client: client) }.distinct
  }

  /// The slots whose values it was given.
  var fetched: Set<Slot> { Set(calls.flatMap(\.outcome.returned)) }
}

extension Store {
  /// The slots that hold something which they do not hold in `other`.
  func slots(differingFrom other: Store) -> Set<Slot> {
    Set(entries.filter { other[$0.slot]?.contents != $0.entry.contents }.map(\.slot))
  }
}

extension Entry {
  /// What it holds, without the dates that the keychain adds.
  fileprivate var contents: [StoredValue?] { [value, item?.attributes[.generic]] }
}

extension Slot {
  var isInKeychain: Bool {
    if case .keychain = self { true } else { false }
  }
}
