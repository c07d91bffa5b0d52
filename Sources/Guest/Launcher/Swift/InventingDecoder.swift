import Foundation

/// Makes a value of a type that can only be decoded. Each text in it is the one that it is given.
struct InventingDecoder: Decoder {
  /// A type that holds itself would otherwise never end.
  private static let deepestField: Int = 8

  let text: String
  let fillsOptionals: Bool
  var codingPath: [any CodingKey] = []
  let userInfo: [CodingUserInfoKey: Any] = [:]

  func value<Value: Decodable>(of type: Value.Type) throws -> Value {
    let known: [Any] = [
      text, Data(text.utf8), KeydrillProbe.url(text), KeydrillProbe.uuid(text),
      Date(timeIntervalSince1970: 4_000_000_000),
    ]
    if let value = known.first(where: { Swift.type(of: $0) == type }) as? Value { return value }
    if let value = (type as? any CaseIterable.Type)?.firstCase as? Value { return value }
    guard codingPath.count < Self.deepestField else {
      throw DecodingError.dataCorrupted(.init(codingPath: codingPath, debugDescription: "too deep"))
    }
    return try Value(from: self)
  }

  func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedDecodingContainer<Key> {
    KeyedDecodingContainer(Fields(decoder: self))
  }

  func unkeyedContainer() -> any UnkeyedDecodingContainer { Elements(decoder: self) }

  func singleValueContainer() -> any SingleValueDecodingContainer { Single(decoder: self) }

  private struct Single: SingleValueDecodingContainer {
    let decoder: InventingDecoder
    var codingPath: [any CodingKey] { decoder.codingPath }

    func decodeNil() -> Bool { !decoder.fillsOptionals }

    func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
      if let number = (type as? any Numeric.Type)?.ample as? Value { return number }
      return try true as? Value ?? decoder.value(of: type)
    }
  }

  /// Always empty.
  private struct Elements: UnkeyedDecodingContainer {
    let decoder: InventingDecoder
    let count: Int? = 0
    let isAtEnd: Bool = true
    let currentIndex: Int = 0
    var codingPath: [any CodingKey] { decoder.codingPath }

    func decodeNil() -> Bool { true }
    func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
      try Single(decoder: decoder).decode(type)
    }
    func nestedUnkeyedContainer() -> any UnkeyedDecodingContainer { self }
    func superDecoder() -> any Decoder { decoder }

    func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedDecodingContainer<Key> {
      decoder.container(keyedBy: type)
    }
  }

  private struct Fields<Key: CodingKey>: KeyedDecodingContainerProtocol {
    let decoder: InventingDecoder
    let allKeys: [Key] = []
    var codingPath: [any CodingKey] { decoder.codingPath }

    func contains(_ key: Key) -> Bool { decoder.fillsOptionals }
    func decodeNil(forKey key: Key) -> Bool { !decoder.fillsOptionals }
    func superDecoder() -> any Decoder { decoder }
    func superDecoder(forKey key: Key) -> any Decoder { inner(key) }
    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedDecodingContainer {
      inner(key).unkeyedContainer()
    }

    func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
      try Single(decoder: inner(key)).decode(type)
    }

    func nestedContainer<Inner: CodingKey>(keyedBy type: Inner.Type, forKey key: Key)
      -> KeyedDecodingContainer<Inner>
    {
      inner(key).container(keyedBy: type)
    }

    private func inner(_ key: Key) -> InventingDecoder {
      var inner = decoder
      inner.codingPath.append(key)
      return inner
    }
  }
}

extension CaseIterable {
  fileprivate static var firstCase: Self? { allCases.first }
}

extension Numeric {
  /// Seconds that have not run out, or 1 where the type is too small for them.
  fileprivate static var ample: Self { Self(exactly: 3600) ?? 1 }
}
