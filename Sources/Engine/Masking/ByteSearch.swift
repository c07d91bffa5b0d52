import Foundation

enum ByteSearch {
  static func firstIndex(of needle: [UInt8], in bytes: [UInt8], from start: Int = 0) -> Int? {
    guard let first = needle.first, bytes.count - start >= needle.count else { return nil }
    return bytes.withUnsafeBytes { buffer in
      guard let base = buffer.baseAddress else { return nil }
      let last = buffer.count - needle.count
      var index = start
      while index <= last, let hit = memchr(base + index, Int32(first), last - index + 1) {
        index = base.distance(to: UnsafeRawPointer(hit))
        if memcmp(base + index, needle, needle.count) == 0 { return index }
        index += 1
      }
      return nil
    }
  }
}
