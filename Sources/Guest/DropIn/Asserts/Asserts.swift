// An App Store build neither checks nor evaluates its assertions. These hide the standard
// library's, which `-assert-config Release` would also do, but at the cost of every trap's message.

public func assert(
  _ condition: @autoclosure () -> Bool, _ message: @autoclosure () -> String = String(),
  file: StaticString = #fileID, line: UInt = #line
) {}

public func assertionFailure(
  _ message: @autoclosure () -> String = String(), file: StaticString = #fileID, line: UInt = #line
) {}
