#if !canImport(Darwin)
  import Foundation

  extension KeydrillSystem {
    /// What `@objc(Name)` becomes. Archives record the class by that name, and know no other.
    public static func name(_ kind: AnyClass, as runtimeName: String) {
      let name = demangled(runtimeName) ?? runtimeName
      let swiftName = String(reflecting: kind)
      FoundationRepairs.archiveNames[swiftName] = name
      if NSKeyedUnarchiver.class(forClassName: swiftName) == nil {
        NSKeyedUnarchiver.setClass(MissingClass.self, forClassName: swiftName)
      }
      NSKeyedUnarchiver.setClass(kind, forClassName: name)
    }

    /// `App.Login` for `_TtC3App5Login`, with which a class keeps the Swift name that it once had.
    private static func demangled(_ name: String) -> String? {
      guard name.hasPrefix("_TtC") else { return nil }
      var rest = name.dropFirst("_TtC".count)
      var parts: [Substring] = []
      while !rest.isEmpty {
        let digits = rest.prefix(while: \.isNumber)
        guard let count = Int(digits) else { return nil }
        parts.append(rest.dropFirst(digits.count).prefix(count))
        rest = rest.dropFirst(digits.count).dropFirst(count)
      }
      return parts.joined(separator: ".")
    }
  }

  /// Stands under the Swift name of a class that `@objc(Name)` renamed, which Linux would still find.
  final class MissingClass: NSObject, NSSecureCoding {
    static var supportsSecureCoding: Bool { true }

    init?(coder: NSCoder) {
      if (coder as? NSKeyedUnarchiver)?.delegate != nil {
        Runner.unsupported("an unarchiver's delegate for a class that @objc(Name) renamed")
      }
      let reason = "cannot decode an object that was archived before its class had an @objc name"
      coder.failWithError(
        CocoaError(.coderReadCorrupt, userInfo: [NSDebugDescriptionErrorKey: reason]))
      return nil
    }

    func encode(with coder: NSCoder) {}
  }
#endif
