import AppleFormats
import Wire

extension StoredValue {
  package init(_ value: PlistValue) {
    switch value {
    case .string(let text): self = .text(text)
    case .data(let bytes): self = .data(SecretBytes(bytes))
    case .shortenedData: self = .data(SecretBytes([]))
    case .bool(let flag): self = .bool(flag)
    // As `NSNumber.int64Value` gives an unsigned one.
    case .integer(let number): self = .integer(Int64(truncatingIfNeeded: number))
    case .real(let number): self = .real(number)
    case .date(let seconds): self = .date(seconds)
    case .array(let elements): self = .array(elements.map(StoredValue.init))
    case .dictionary(let entries): self = .dictionary(entries.mapValues(StoredValue.init))
    case .uid(let index): self = .dictionary(["CF$UID": .integer(Int64(truncatingIfNeeded: index))])
    case .null: self = .null
    }
  }

  /// For keydrill's own writers. Foundation's refuses every array once it is linked statically.
  package var plist: PlistValue {
    switch self {
    case .string(let bytes):
      String(validating: bytes.exposed, as: UTF8.self).map(PlistValue.string)
        ?? .data(bytes.exposed)
    case .data(let bytes): .data(bytes.exposed)
    case .bool(let flag): .bool(flag)
    case .integer(let number): .integer(Int128(number))
    case .real(let number): .real(number)
    case .date(let seconds): .date(seconds)
    case .array(let elements): .array(elements.map(\.plist))
    case .dictionary(let entries): .dictionary(entries.mapValues(\.plist))
    // The device stores none of these.
    case .accessControl, .authenticationContext, .null, .foreign: .null
    }
  }
}
