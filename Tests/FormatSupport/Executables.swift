import AppleFormats
import Foundation

extension FixedWidthInteger {
  package func bytes(_ width: Int = 4, bigEndian: Bool = false) -> [UInt8] {
    let little = (0..<width).map { UInt8(truncatingIfNeeded: self >> (8 * $0)) }
    return bigEndian ? little.reversed() : little
  }
}

/// Builds just enough of a Mach-O file to carry entitlements.
package enum Executables {
  package static func der(_ value: PlistValue) -> [UInt8] {
    element(0x70, element(0x02, [1]) + element(of: value))
  }

  package static func blob(_ magic: Int, _ body: some Collection<UInt8>) -> [UInt8] {
    magic.bytes(bigEndian: true) + (body.count + 8).bytes(bigEndian: true) + body
  }

  package static func signature(xml: PlistValue? = nil, der: PlistValue? = nil) -> [UInt8] {
    var slots = [(0, blob(0xFADE_0C02, Array("Apple Development: Signer Name".utf8)))]
    if let xml { slots.append((5, blob(0xFADE_7171, xml.xmlPlist))) }
    if let der { slots.append((7, blob(0xFADE_7172, Self.der(der)))) }
    var index = slots.count.bytes(bigEndian: true)
    var offset = 12 + 8 * slots.count
    for (slot, bytes) in slots {
      index += slot.bytes(bigEndian: true) + offset.bytes(bigEndian: true)
      offset += bytes.count
    }
    return blob(0xFADE_0CC0, index + slots.flatMap(\.1))
  }

  package static func thin(
    signature: [UInt8]? = nil, section: (name: String, bytes: [UInt8])? = nil, is64Bit: Bool = true
  ) -> Data {
    let (width, header, segment, record) = is64Bit ? (8, 32, 72, 80) : (4, 28, 56, 68)
    let size = segment + record + (signature == nil ? 0 : 16)
    let (name, contents) = section ?? ("__text", [1, 2, 3, 4])
    var bytes = padded(
      [is64Bit ? 0xFEED_FACF : 0xFEED_FACE, 12, 0, 2, signature == nil ? 1 : 2, size].flatMap {
        $0.bytes()
      }, header)
    let opening = (is64Bit ? 0x19 : 0x1).bytes() + (segment + record).bytes() + Array("__TEXT".utf8)
    bytes += padded(opening, segment - 8) + 1.bytes(8)
    let names = padded(Array(name.utf8), 16) + padded(Array("__TEXT".utf8), 16 + width)
    bytes += padded(names + contents.count.bytes(width) + (header + size).bytes(), record)
    if let signature {
      bytes += [0x1D, 16, header + size + contents.count, signature.count].flatMap { $0.bytes() }
    }
    return Data(bytes + contents + (signature ?? []))
  }

  package static func fat(_ slices: [Data], is64Bit: Bool = false) -> Data {
    let (width, record) = is64Bit ? (8, 32) : (4, 20)
    var bytes = [is64Bit ? 0xCAFE_BABF : 0xCAFE_BABE, slices.count].flatMap {
      $0.bytes(bigEndian: true)
    }
    var offset = 8 + record * slices.count
    for slice in slices {
      bytes += padded(
        0.bytes(8) + [offset, slice.count].flatMap { $0.bytes(width, bigEndian: true) }, record)
      offset += slice.count
    }
    return Data(bytes + slices.joined())
  }

  /// The files of a signed bundle in `folder`.
  package static func bundle(
    _ folder: String, id: String, team: String = "TEAM000001", groups: [String] = [],
    appGroups: [String] = []
  ) -> [String: Data] {
    let entitlements = PlistValue.dictionary([
      "application-identifier": .string("\(team).\(id)"),
      "keychain-access-groups": .array(groups.map { .string("\(team).\($0)") }),
      "com.apple.security.application-groups": .array(appGroups.map(PlistValue.string)),
    ])
    let info = PlistValue.dictionary([
      "CFBundleIdentifier": .string(id), "CFBundleExecutable": .string("Main Code"),
    ])
    return [
      folder + "/Info.plist": info.binaryPlist,
      folder + "/Main Code": thin(signature: signature(xml: entitlements, der: entitlements)),
    ]
  }

  package static func element(_ tag: UInt8, _ body: [UInt8]) -> [UInt8] {
    [tag] + (body.count < 128 ? [UInt8(body.count)] : [0x82] + body.count.bytes(2, bigEndian: true))
      + body
  }

  private static func element(of value: PlistValue) -> [UInt8] {
    switch value {
    case .string(let text): element(0x0C, Array(text.utf8))
    case .bool(let flag): element(0x01, [flag ? 0xFF : 0])
    case .integer(let number): element(0x02, number.bytes(2, bigEndian: true))
    case .array(let elements): element(0x30, elements.flatMap(element(of:)))
    case .dictionary(let entries):
      element(
        0xB0,
        entries.sorted { $0.key < $1.key }.flatMap {
          element(of: .array([.string($0.key), $0.value]))
        })
    default: element(0x05, [])
    }
  }

  private static func padded(_ bytes: [UInt8], _ count: Int) -> [UInt8] {
    bytes + repeatElement(0, count: count - bytes.count)
  }
}
