/// An `OSStatus`. It is an open struct so that a code with no name here survives.
package struct Status: Hashable, Sendable {
  package let code: Int32

  package init(_ code: Int32) {
    self.code = code
  }

  package static let success: Status = Status(0)
  package static let unimplemented: Status = Status(-4)
  package static let diskFull: Status = Status(-34)
  package static let io: Status = Status(-36)
  package static let param: Status = Status(-50)
  package static let userCanceled: Status = Status(-128)
  package static let notAvailable: Status = Status(-25_291)
  package static let authFailed: Status = Status(-25_293)
  package static let duplicateItem: Status = Status(-25_299)
  package static let itemNotFound: Status = Status(-25_300)
  package static let noSuchAttr: Status = Status(-25_303)
  package static let noSuchClass: Status = Status(-25_306)
  package static let interactionNotAllowed: Status = Status(-25_308)
  package static let decode: Status = Status(-26_275)
  package static let missingEntitlement: Status = Status(-34_018)

  /// Apple's names for the codes that an app can see.
  package static let names: [Int32: String] = [
    0: "errSecSuccess", -4: "errSecUnimplemented", -34: "errSecDiskFull", -36: "errSecIO",
    -50: "errSecParam", -108: "errSecAllocate", -128: "errSecUserCanceled", -909: "errSecBadReq",
    -2070: "errSecInternalComponent", -25_243: "errSecNoAccessForItem",
    -25_291: "errSecNotAvailable", -25_292: "errSecReadOnly", -25_293: "errSecAuthFailed",
    -25_299: "errSecDuplicateItem", -25_300: "errSecItemNotFound", -25_303: "errSecNoSuchAttr",
    -25_306: "errSecNoSuchClass", -25_307: "errSecNoDefaultKeychain",
    -25_308: "errSecInteractionNotAllowed", -25_316: "errSecDataNotAvailable",
    -26_275: "errSecDecode", -34_018: "errSecMissingEntitlement", -34_020: "errSecRestrictedAPI",
  ]

  package var name: String? { Self.names[code] }
}
