import Foundation

/// A zip file, such as an .ipa. Only the entries that are asked for are unpacked, in memory.
package struct ZipArchive: FileSource {
  private struct Entry {
    var isEncrypted: Bool
    var method: Int
    var checksum: Int
    var size: Int
    var packedSize: Int
    var headerOffset: Int
  }

  private let bytes: ByteRange
  private var entries: [String: Entry] = [:]

  package static func matches(_ data: Data) -> Bool {
    data.starts(with: [0x50, 0x4B, 3, 4]) || data.starts(with: [0x50, 0x4B, 5, 6])
  }

  /// Sizes come from the central directory, because local headers may leave them out.
  package init(_ data: Data) throws(Malformed) {
    bytes = ByteRange(data, of: "the zip archive")
    var (offset, count) = try directory()
    while count > 0 {
      let record = try bytes.rest(from: offset)
      guard try record.little(at: 0) == 0x0201_4B50 else {
        throw bytes.damaged("its directory has a broken entry")
      }
      let name = try record.part(at: 46, count: record.little(at: 28, width: 2))
      let extra = try record.part(at: 46 + name.count, count: record.little(at: 30, width: 2))
      let parts = String(decoding: name.data, as: UTF8.self).split { $0 == "/" || $0 == "\\" }
      entries[parts.filter { $0 != "." }.joined(separator: "/")] = try Self.entry(
        record, extra: extra)
      offset += try 46 + name.count + extra.count + record.little(at: 32, width: 2)
      count -= 1
    }
  }

  package func names(in folder: String) -> [String] {
    let prefix = folder.isEmpty || folder.hasSuffix("/") ? folder : folder + "/"
    let names = entries.keys.filter { $0.utf8.starts(with: prefix.utf8) }.map {
      String(decoding: $0.utf8.dropFirst(prefix.utf8.count).prefix { $0 != 0x2F }, as: UTF8.self)
    }
    return Set(names).filter { !$0.hasPrefix("._") && $0 != "__MACOSX" && $0 != "" }.sorted()
  }

  package func contents(of path: String) throws(Malformed) -> Data? {
    guard let entry = entries[path] else { return nil }
    guard !entry.isEncrypted else { throw Malformed("the zip archive is protected by a password") }
    let header = try bytes.rest(from: entry.headerOffset)
    guard try header.little(at: 0) == 0x0403_4B50 else {
      throw bytes.damaged("an entry is not where its directory says")
    }
    let start = try 30 + header.little(at: 26, width: 2) + header.little(at: 28, width: 2)
    let packed = try header.part(at: start, count: entry.packedSize)
    guard entry.method == 0 || entry.method == 8 else {
      throw Malformed(
        "the zip archive uses compression method \(entry.method), not deflate",
        help: "unpack it, and pass the .app")
    }
    let data = entry.method == 0 ? packed.data : try Zlib.inflate(packed, size: entry.size)
    guard data.count == entry.size, Zlib.checksum(data) == entry.checksum else {
      throw bytes.damaged("an entry does not match its checksum")
    }
    return data
  }

  /// The end record is last but for a comment. In ZIP64, a locator before it leads to a wider one.
  private func directory() throws(Malformed) -> (offset: Int, count: Int) {
    let candidates = stride(from: bytes.count - 22, through: max(0, bytes.count - 65_557), by: -1)
    guard let end = candidates.first(where: { (try? bytes.little(at: $0)) == 0x0605_4B50 }) else {
      throw Malformed("the zip archive is cut short or damaged: it has no directory")
    }
    guard (try? bytes.little(at: end - 20)) == 0x0706_4B50 else {
      return try (bytes.little(at: end + 16), bytes.little(at: end + 10, width: 2))
    }
    let wide = try bytes.rest(from: bytes.little(at: end - 12, width: 8))
    return try (wide.little(at: 48, width: 8), wide.little(at: 32, width: 8))
  }

  private static func entry(_ record: ByteRange, extra: ByteRange) throws(Malformed) -> Entry {
    var numbers = try [record.little(at: 24), record.little(at: 20), record.little(at: 42)]
    var field = 0
    while field + 4 <= extra.count, try extra.little(at: field, width: 2) != 1 {
      field += try 4 + extra.little(at: field + 2, width: 2)
    }
    // Field 1 holds, in this order, each number that did not fit in 32 bits.
    for index in numbers.indices where numbers[index] == 0xFFFF_FFFF {
      numbers[index] = try extra.little(at: field + 4, width: 8)
      field += 8
    }
    return try Entry(
      isEncrypted: record.little(at: 8, width: 2) & 1 != 0, method: record.little(at: 10, width: 2),
      checksum: record.little(at: 16), size: numbers[0], packedSize: numbers[1],
      headerOffset: numbers[2])
  }
}
