import Checking
import Foundation

extension Diagnosis.Loss.Saved {
  /// The bytes that hold the secret.
  var contents: [Data] { slots.compactMap { store[$0]?.value?.bytes.map { Data($0.exposed) } } }

  /// Each dictionary, at any depth, of those contents that are JSON or a property list.
  var objects: [[String: Any]] {
    func objects(in value: Any) -> [[String: Any]] {
      if let list = value as? [Any] { return list.flatMap(objects) }
      guard let object = value as? [String: Any] else { return [] }
      return [object] + object.sorted { $0.key < $1.key }.flatMap { objects(in: $0.value) }
    }
    return contents.compactMap { data in
      (try? JSONSerialization.jsonObject(with: data))
        ?? (try? PropertyListSerialization.propertyList(from: data, format: nil))
    }.flatMap(objects)
  }
}
