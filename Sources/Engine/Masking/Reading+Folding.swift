import Foundation

extension Reading {
  /// The same bytes for text in any case and any Unicode normal form, with or without its accents.
  ///
  /// Nil when all is ASCII or binary, for which `withASCIILowercased` does as much.
  var folded: Reading? {
    var known: [Unicode.Scalar: [UInt8]] = [:]
    let result = replacing(where: { $0 >= 0xC2 }) { index in
      guard let scalar = wideScalar(at: index) else { return nil }
      let folded = known[scalar] ?? Self.fold(scalar)
      known[scalar] = folded
      return (folded, UTF8.width(scalar))
    }
    return result?.withASCIILowercased
  }

  /// Going through upper case joins ß with ss, and ς with σ. Accents go because normal forms reorder
  /// them and some languages drop them from capitals.
  private static func fold(_ scalar: Unicode.Scalar) -> [UInt8] {
    let parts = String(scalar).decomposedStringWithCompatibilityMapping
    let cased = parts.lowercased().uppercased().lowercased().decomposedStringWithCanonicalMapping
    return cased.unicodeScalars
      .filter { $0.properties.canonicalCombiningClass == .notReordered }
      .flatMap { String($0).utf8 }
  }
}
