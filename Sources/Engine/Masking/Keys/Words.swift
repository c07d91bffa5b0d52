/// Splits names into words, whatever their style.
package enum Words {
  /// The lower-case words of each run of letters and digits: `auth.userAPIKey2` gives
  /// `[[auth], [user, api, key, 2]]`.
  package static func segments(of name: String) -> [[String]] {
    name.utf8.split { kind(of: $0) == .other }.map { run in
      let bytes = Array(run)
      let starts = bytes.indices.filter { startsWord(bytes, at: $0) }
      return zip(starts, starts.dropFirst() + [bytes.count]).map {
        String(decoding: bytes[$0..<$1], as: UTF8.self).lowercased()
      }
    }
  }

  package static func of(_ name: String) -> [String] { Array(segments(of: name).joined()) }

  package static func set(_ list: String) -> Set<String> {
    Set(list.split(whereSeparator: \.isWhitespace).map(String.init))
  }

  package enum Kind {
    case upper
    case lower
    case digit
    case other
  }

  package static func kind(of byte: UInt8) -> Kind {
    switch byte {
    case 0x41...0x5A: .upper
    case 0x61...0x7A: .lower
    case 0x30...0x39: .digit
    default: .other
    }
  }

  private static func startsWord(_ bytes: [UInt8], at index: Int) -> Bool {
    guard index > 0 else { return true }
    switch (kind(of: bytes[index - 1]), kind(of: bytes[index])) {
    case (.upper, .upper): return index + 1 < bytes.count && kind(of: bytes[index + 1]) == .lower
    case (.upper, .lower): return false
    case (let previous, let current): return previous != current
    }
  }
}
