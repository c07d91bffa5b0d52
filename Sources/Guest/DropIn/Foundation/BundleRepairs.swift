#if !canImport(Darwin)
  import Foundation
  import Wire

  /// A staged build has no resources and no other bundles. These tell keydrill when it wants one.
  public enum BundleRepairs {
    public static var pathOfAnyBundle: String {
      KeydrillSystem.remark(.met(.otherBundle))
      return Bundle.main.bundlePath
    }

    public static func noting<Found>(_ resource: Found?) -> Found? {
      if resource == nil { KeydrillSystem.remark(.met(.absentResource)) }
      return resource
    }
  }
#endif
