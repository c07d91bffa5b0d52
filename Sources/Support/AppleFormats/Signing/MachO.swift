import Foundation

/// Finds the entitlements in an executable, fat or thin.
package enum MachO {
  package static func matches(_ data: Data) -> Bool {
    let magic = try? ByteRange(data, of: "").big(at: 0)
    return [0xCAFE_BABE, 0xCAFE_BABF, 0xCEFA_EDFE, 0xCFFA_EDFE].contains(magic)
  }

  /// Nil when no slice has any.
  package static func entitlements(in data: Data) throws(Malformed) -> [String: PlistValue]? {
    guard matches(data) else { throw Malformed("this is not a Mach-O executable") }
    var found: [String: PlistValue]?
    for slice in try slices(of: ByteRange(data, of: "the Mach-O executable")) {
      guard let entitlements = try entitlements(inSlice: slice) else { continue }
      guard found == nil || found == entitlements else {
        throw Malformed(
          "the executable's architectures have different entitlements",
          help: "keep one of them with 'lipo -thin'")
      }
      found = entitlements
    }
    return found
  }

  private static func slices(of file: ByteRange) throws(Malformed) -> [ByteRange] {
    let magic = try file.big(at: 0)
    guard magic == 0xCAFE_BABE || magic == 0xCAFE_BABF else { return [file] }
    let (width, recordSize) = magic == 0xCAFE_BABE ? (4, 20) : (8, 32)
    let count = try file.big(at: 4)
    guard (1...32).contains(count) else { throw file.damaged("it claims \(count) architectures") }
    return try (0..<count).map { index throws(Malformed) in
      let field = 8 + index * recordSize + 8
      return try file.part(
        at: file.big(at: field, width: width), count: file.big(at: field + width, width: width))
    }
  }

  /// A simulator build keeps its real entitlements in a section, and next to none in its signature.
  private static func entitlements(inSlice slice: ByteRange) throws(Malformed) -> [String:
    PlistValue]?
  {
    let commands = try loadCommands(of: slice)
    if let xml = try section("__entitlements", of: slice, commands) {
      return try CodeSignature.xml(xml.data)
    }
    if let der = try section("__ents_der", of: slice, commands) {
      return try DEREntitlements.read(der.data)
    }
    guard let command = commands.first(where: { $0.id == 0x1D })?.bytes else { return nil }
    let signature = try slice.part(at: command.little(at: 8), count: command.little(at: 12))
    return try CodeSignature.entitlements(in: signature.data)
  }

  private typealias LoadCommand = (id: Int, bytes: ByteRange)

  private static func loadCommands(of slice: ByteRange) throws(Malformed) -> [LoadCommand] {
    let magic = try slice.little(at: 0)
    guard magic == 0xFEED_FACF || magic == 0xFEED_FACE else {
      throw slice.damaged("an architecture has no Mach-O header")
    }
    var rest = try slice.part(at: magic == 0xFEED_FACF ? 32 : 28, count: slice.little(at: 20))
    var commands: [LoadCommand] = []
    for _ in 0..<(try slice.little(at: 16)) {
      let size = try rest.little(at: 4)
      guard size >= 8 else { throw slice.damaged("a load command has no size") }
      commands.append(try (rest.little(at: 0), rest.part(at: 0, count: size)))
      rest = try rest.rest(from: size)
    }
    return commands
  }

  private static func section(
    _ name: String, of slice: ByteRange, _ commands: [LoadCommand]
  ) throws(Malformed) -> ByteRange? {
    for (id, segment) in commands where id == 0x19 || id == 0x1 {
      let (width, headerSize, recordSize) = id == 0x19 ? (8, 72, 80) : (4, 56, 68)
      for index in 0..<(try segment.little(at: headerSize - 8)) {
        let record = try segment.part(at: headerSize + index * recordSize, count: recordSize)
        guard record.data.starts(with: (name + "\0").utf8),
          record.data.dropFirst(16).starts(with: "__TEXT\0".utf8)
        else { continue }
        return try slice.part(
          at: record.little(at: 32 + 2 * width), count: record.little(at: 32 + width, width: width))
      }
    }
    return nil
  }
}
