extension UInt64: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(number: self)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    self = try reader.number()
  }
}

extension Int64: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(number: UInt64(bitPattern: self))
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    self.init(bitPattern: try reader.number())
  }
}

extension Double: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(number: bitPattern)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    self.init(bitPattern: try reader.number())
  }
}

extension Bool: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(number: self ? 1 : 0)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    self = try reader.number() != 0
  }
}

extension String: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(bytes: utf8)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    self.init(decoding: try reader.bytes(), as: UTF8.self)
  }
}

extension WireCodable where Self: RawRepresentable, RawValue == String {
  package func encode(to writer: inout WireWriter) {
    writer.put(rawValue)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    guard let value = Self(rawValue: try reader.next()) else { throw MalformedMessage() }
    self = value
  }
}

extension Optional: WireCodable where Wrapped: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(self != nil)
    self?.encode(to: &writer)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    self = try Bool(from: &reader) ? .some(Wrapped(from: &reader)) : .none
  }
}

extension Array: WireCodable where Element: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(number: UInt64(count))
    for element in self { writer.put(element) }
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    self.init()
    for _ in 0..<(try reader.count()) { append(try reader.next()) }
  }
}

// Sorted, because the order of insertion can change the order in which a build iterates.
extension Dictionary: WireCodable where Key: WireCodable & Comparable, Value: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(number: UInt64(count))
    for (key, value) in sorted(by: { $0.key < $1.key }) {
      writer.put(key)
      writer.put(value)
    }
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    self.init()
    for _ in 0..<(try reader.count()) {
      let key: Key = try reader.next()
      updateValue(try reader.next(), forKey: key)
    }
  }
}
