extension DeviceProfile: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(containerSeed)
    writer.put(vendorSeed)
    writer.put(hashSeed)
    writer.put(sharesFiles)
    writer.put(systemVersion)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    containerSeed = try reader.next()
    vendorSeed = try reader.next()
    hashSeed = try reader.next()
    sharesFiles = try reader.next()
    systemVersion = try reader.next()
  }
}

extension VersionNumbers: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(Int64(major))
    writer.put(Int64(minor))
    writer.put(Int64(patch))
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    major = Int(try Int64(from: &reader))
    minor = Int(try Int64(from: &reader))
    patch = Int(try Int64(from: &reader))
  }
}

extension ModelLimit: WireCodable {}

extension DeviceRemark: WireCodable {
  package func encode(to writer: inout WireWriter) {
    switch self {
    case .testedSystemVersion(let version): writer.put(case: 0, version)
    case .readSystemVersion: writer.put(number: 1)
    case .met(let limit): writer.put(case: 2, limit)
    case .listens(.notification(let name)): writer.put(case: 3, name)
    case .listens(.changeOfDefault(let suite, let key)): writer.put(case: 4, suite, key)
    case .postedNotification(let name): writer.put(case: 5, name)
    case .launchThrew(let error): writer.put(case: 6, error)
    case .failedToDecode(let problem): writer.put(case: 7, problem)
    }
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    switch try reader.number() {
    case 0: self = try .testedSystemVersion(reader.next())
    case 1: self = .readSystemVersion
    case 2: self = try .met(reader.next())
    case 3: self = try .listens(.notification(reader.next()))
    case 4: self = try .listens(.changeOfDefault(suite: reader.next(), key: reader.next()))
    case 5: self = try .postedNotification(reader.next())
    case 6: self = try .launchThrew(reader.next())
    case 7: self = try .failedToDecode(reader.next())
    default: throw MalformedMessage()
    }
  }
}
