import Basics
import DeviceModel
import Scenarios
import Wire

/// A value that is put where the code looks, as an earlier release might have left it.
struct Plant: Hashable, Sendable {
  static let samplePrefix: String = "sample"

  let place: Place
  let form: ValueForm
  /// What is in each leaf of the form. No two plants share one, so each can be followed.
  private(set) var samples: [String]

  /// A place always gets the same samples, so that what is named after one is found only once.
  init(_ form: ValueForm, at place: Place) {
    self.place = place
    self.form = form
    var random = SeededRandom(seed: 0, purpose: place.identity)
    samples = form.shape.leaves().map { Self.sample(for: $0.leaf, random: &random) }
  }

  /// Whether it is what a first build with no body would store.
  var isBare: Bool {
    guard form.encoding == .plain else { return false }
    if case .defaults = place { return form == .text }
    return form == .text || form == .data
  }

  func field(of sample: String) -> String? {
    samples.firstIndex(of: sample).flatMap { form.shape.leaves()[$0].field }
  }

  func replacing(_ replacements: [String: String]) -> Plant {
    var plant = self
    plant.samples = samples.map { replacements[$0] ?? $0 }
    return plant
  }

  /// Gives the slot that it went into, or nil if the device refuses it or has something there.
  func store(on device: inout Device, as client: Client) -> Slot? {
    let value = form.value(with: samples)
    let call: StorageCall
    switch place {
    case .defaults(let key, let suite): call = .writeDefault(suite: suite, key: key, value: value)
    case .file(let file): call = .writeFile(file, contents: value.bytes)
    case .keychain(let item):
      var attributes = item.attributes
      attributes[.itemClass] = .text(item.itemClass.rawValue)
      attributes[.accessible] = item.accessible.map { .text($0.rawValue) }
      attributes[.valueData] = value.bytes.map(StoredValue.data)
      call = .add(attributes)
    default: return nil
    }
    guard let change = (try? device.perform(call, as: client))?.changes.last, change.old == nil
    else { return nil }
    return change.slot
  }

  /// Lower case with no space, so that it survives trimming and can serve as an account's name.
  private static func sample(for leaf: ValueShape.Leaf, random: inout SeededRandom) -> String {
    guard leaf == .uuid else {
      return samplePrefix
        + String(decoding: random.lettersAndDigits(count: 14), as: UTF8.self).lowercased()
    }
    let groups = [8, 4, 4, 4, 12].map { length in
      (0..<length).map { _ in String(random.next() % 16, radix: 16, uppercase: true) }.joined()
    }
    return groups.joined(separator: "-")
  }
}
