#if !canImport(Darwin)
  import Foundation

  /// Gives `NSData` the description that it has had since iOS 13, which leaves out the middle of all
  /// but short data. Linux still spells out every byte, so hex made from it would survive here.
  enum DataDescription {
    /// Only there for its method, since an extension cannot override one.
    private class Donor: NSData {
      override var description: String { DataDescription.text(of: self) }
    }

    /// `description` is among the first of `NSObject`'s methods.
    private static let wordsToSearch: Int = 40

    /// Puts the donor's method in the place of Foundation's own, in each class's table of methods.
    static func install() {
      let name = "$s10Foundation6NSDataC11descriptionSSvg"
      guard let original = dlsym(dlopen(nil, RTLD_NOW), name) else { return }
      for kind in [NSData.self, NSMutableData.self] {
        let methods = table(of: kind)
        guard let slot = (0..<wordsToSearch).first(where: { methods[$0] == original }) else {
          continue
        }
        methods[slot] = table(of: Donor.self)[slot]
      }
    }

    private static func table(of kind: AnyClass) -> UnsafeMutablePointer<UnsafeMutableRawPointer?> {
      unsafeBitCast(kind, to: UnsafeMutablePointer<UnsafeMutableRawPointer?>.self)
    }

    @inline(never) private static func text(of data: NSData) -> String {
      func hex(_ bytes: Data) -> String { bytes.map { String(format: "%02x", $0) }.joined() }
      func words(_ bytes: Data) -> String {
        stride(from: 0, to: bytes.count, by: 4).map { hex(bytes.dropFirst($0).prefix(4)) }
          .joined(separator: " ")
      }
      let bytes = Data(referencing: data)
      let shown =
        bytes.count > 24 ? "\(words(bytes.prefix(16))) ... \(words(bytes.suffix(8))) " : hex(bytes)
      return "{length = \(bytes.count), bytes = 0x\(shown)}"
    }
  }
#endif
