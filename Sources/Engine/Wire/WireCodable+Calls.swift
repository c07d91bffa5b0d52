extension StorageCall: WireCodable {
  package func encode(to writer: inout WireWriter) {
    switch self {
    case .add(let item): writer.put(case: 0, item)
    case .copy(let query): writer.put(case: 1, query)
    case .update(let query, let changes): writer.put(case: 2, query, changes)
    case .delete(let query): writer.put(case: 3, query)
    case .readDefault(let suite, let key): writer.put(case: 4, suite, key)
    case .writeDefault(let suite, let key, let value): writer.put(case: 5, suite, key, value)
    case .readDomain(let suite): writer.put(case: 6, suite)
    case .replaceDomain(let suite, let values): writer.put(case: 7, suite, values)
    case .readFile(let file): writer.put(case: 8, file)
    case .writeFile(let file, let contents, let how): writer.put(case: 9, file, contents, how)
    case .moveFile(let file, let target, let replaces): writer.put(case: 10, file, target, replaces)
    case .checkProtectedData: writer.put(number: 11)
    case .awaitUnlock: writer.put(number: 12)
    case .authenticate(let biometryOnly, let prompts): writer.put(case: 13, biometryOnly, prompts)
    case .wrapEnclaveKey(let key, let control): writer.put(case: 14, key, control)
    case .useEnclaveKey(let blob, let context): writer.put(case: 15, blob, context)
    case .unsupported(let name): writer.put(case: 16, name)
    case .lockFile(let file, let isShared, let waits, let target):
      writer.put(case: 17, file, isShared, waits, target)
    case .unlockFile(let file): writer.put(case: 18, file)
    case .manageFile(let file, let operation): writer.put(case: 19, file, operation)
    }
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    switch try reader.number() {
    case 0: self = try .add(reader.next())
    case 1: self = try .copy(reader.next())
    case 2: self = try .update(reader.next(), changes: reader.next())
    case 3: self = try .delete(reader.next())
    case 4: self = try .readDefault(suite: reader.next(), key: reader.next())
    case 5: self = try .writeDefault(suite: reader.next(), key: reader.next(), value: reader.next())
    case 6: self = try .readDomain(suite: reader.next())
    case 7: self = try .replaceDomain(suite: reader.next(), values: reader.next())
    case 8: self = try .readFile(reader.next())
    case 9: self = try .writeFile(reader.next(), contents: reader.next(), how: reader.next())
    case 10: self = try .moveFile(reader.next(), to: reader.next(), replaces: reader.next())
    case 11: self = .checkProtectedData
    case 12: self = .awaitUnlock
    case 13: self = try .authenticate(biometryOnly: reader.next(), prompts: reader.next())
    case 14: self = try .wrapEnclaveKey(reader.next(), reader.next())
    case 15: self = try .useEnclaveKey(blob: reader.next(), context: reader.next())
    case 16: self = try .unsupported(reader.next())
    case 17:
      self = try .lockFile(
        reader.next(), isShared: reader.next(), waits: reader.next(), on: reader.next())
    case 18: self = try .unlockFile(reader.next())
    case 19: self = try .manageFile(reader.next(), reader.next())
    default: throw MalformedMessage()
    }
  }
}

extension StorageReply: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(number: UInt64(UInt32(bitPattern: status.code)))
    writer.put(value)
    writer.put(isProtectedDataAvailable)
    writer.put(sharedFiles)
    writer.put(authenticatesContext)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    let code = Int32(truncatingIfNeeded: try reader.number())
    try self.init(Status(code), value: reader.next(), isProtectedDataAvailable: reader.next())
    sharedFiles = try reader.next()
    authenticatesContext = try reader.next()
  }
}
