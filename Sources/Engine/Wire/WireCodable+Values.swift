extension SecretBytes: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(bytes: exposed)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    self.init(try reader.bytes())
  }
}

extension AttributeKey: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(rawValue)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    self.init(try reader.next())
  }
}

extension StoredValue: WireCodable {
  package func encode(to writer: inout WireWriter) {
    switch self {
    case .string(let bytes): writer.put(case: 0, bytes)
    case .data(let bytes): writer.put(case: 1, bytes)
    case .bool(let flag): writer.put(case: 2, flag)
    case .integer(let number): writer.put(case: 3, number)
    case .real(let number): writer.put(case: 4, number)
    case .date(let seconds): writer.put(case: 5, seconds)
    case .array(let elements): writer.put(case: 6, elements)
    case .dictionary(let entries): writer.put(case: 7, entries)
    case .accessControl(let control): writer.put(case: 8, control)
    case .authenticationContext(let context): writer.put(case: 9, context)
    case .null: writer.put(number: 10)
    case .foreign(let name): writer.put(case: 11, name)
    }
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    switch try reader.number() {
    case 0: self = try .string(reader.next())
    case 1: self = try .data(reader.next())
    case 2: self = try .bool(reader.next())
    case 3: self = try .integer(reader.next())
    case 4: self = try .real(reader.next())
    case 5: self = try .date(reader.next())
    case 6: self = try .array(reader.next())
    case 7: self = try .dictionary(reader.next())
    case 8: self = try .accessControl(reader.next())
    case 9: self = try .authenticationContext(reader.next())
    case 10: self = .null
    case 11: self = try .foreign(reader.next())
    default: throw MalformedMessage()
    }
  }
}

extension AccessControl: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(protection)
    writer.put(flags.rawValue)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    try self.init(protection: reader.next(), flags: Flags(rawValue: reader.next()))
  }
}

extension AuthenticationContext: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(isAuthenticated)
    writer.put(forbidsInteraction)
    writer.put(isInvalidated)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    try self.init(
      isAuthenticated: reader.next(), forbidsInteraction: reader.next(),
      isInvalidated: reader.next())
  }
}
