#if !canImport(Darwin)
  import Foundation

  extension KeydrillSystem {
    /// What `@objc(Name)` becomes. Archives record the class by that name, and know no other.
    public static func name(_ kind: AnyClass, as name: String) {
      let swiftName = String(reflecting: kind)
      FoundationRepairs.archiveNames[swiftName] = name
      NSKeyedUnarchiver.setClass(MissingClass.self, forClassName: swiftName)
      NSKeyedUnarchiver.setClass(kind, forClassName: name)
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
