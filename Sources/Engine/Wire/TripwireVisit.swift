/// A launch's arrival at a place where a slice leaves code out.
package struct TripwireVisit: Hashable, Sendable {
  package var tripwire: UInt64
  package var site: [UInt64]
  /// The text and data in the arguments of a call that was not made.
  package var operands: [SecretBytes] = []
  package var wasGivenClosure: Bool = false

  package init(tripwire: UInt64, site: [UInt64]) {
    self.tripwire = tripwire
    self.site = site
  }
}

extension TripwireVisit: WireCodable {
  package func encode(to writer: inout WireWriter) {
    tripwire.encode(to: &writer)
    site.encode(to: &writer)
    operands.encode(to: &writer)
    wasGivenClosure.encode(to: &writer)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    try self.init(tripwire: reader.next(), site: reader.next())
    operands = try reader.next()
    wasGivenClosure = try reader.next()
  }
}
