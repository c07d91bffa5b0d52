extension FilePath: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(group)
    writer.put(path)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    try self.init(group: reader.next(), path: reader.next())
  }
}

extension FileListing: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(files)
    writer.put(folders)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    try self.init(files: reader.next(), folders: reader.next())
  }
}

extension FileProtection: WireCodable {}

extension FileWriting: WireCodable {
  package func encode(to writer: inout WireWriter) {
    switch self {
    case .inPlace(let protection): writer.put(case: 0, protection)
    case .atomic(let protection): writer.put(case: 1, protection)
    case .toOpenFile: writer.put(number: 2)
    case .copy(let original): writer.put(case: 3, original)
    case .unwatched: writer.put(number: 4)
    }
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    switch try reader.number() {
    case 0: self = try .inPlace(reader.next())
    case 1: self = try .atomic(reader.next())
    case 2: self = .toOpenFile
    case 3: self = try .copy(of: reader.next())
    case 4: self = .unwatched
    default: throw MalformedMessage()
    }
  }
}

extension FileOperation: WireCodable {
  package func encode(to writer: inout WireWriter) {
    switch self {
    case .create(let isExclusive, let protection): writer.put(case: 0, isExclusive, protection)
    case .openForWriting: writer.put(number: 1)
    case .makeFolder: writer.put(number: 2)
    case .removeFolder: writer.put(number: 3)
    case .protect(let protection): writer.put(case: 4, protection)
    case .excludeFromBackup(let isExcluded): writer.put(case: 5, isExcluded)
    case .readProtection: writer.put(number: 6)
    case .readBackupExclusion: writer.put(number: 7)
    case .lookUp: writer.put(number: 8)
    }
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    switch try reader.number() {
    case 0: self = try .create(isExclusive: reader.next(), reader.next())
    case 1: self = .openForWriting
    case 2: self = .makeFolder
    case 3: self = .removeFolder
    case 4: self = try .protect(reader.next())
    case 5: self = try .excludeFromBackup(reader.next())
    case 6: self = .readProtection
    case 7: self = .readBackupExclusion
    case 8: self = .lookUp
    default: throw MalformedMessage()
    }
  }
}

extension FileLockTarget: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(self == .openFile)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    self = try Bool(from: &reader) ? .openFile : .path
  }
}
