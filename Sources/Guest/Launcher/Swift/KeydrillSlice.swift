import Foundation
import Wire

/// What a slice calls where code was left out. Only keydrill knows what each number stands for.
public enum KeydrillSlice {
  private static let deepestPart: Int = 4
  private static let mostParts: Int = 200

  /// In place of a call. `unused` is only there to keep a closure's `$0` in use.
  public static func pass(_ tripwire: Int, _ operands: Any?..., unused: Any?...) {
    var visit = TripwireVisit(tripwire: UInt64(tripwire), site: Channel.site(kd_slow_site))
    for operand in operands.compactMap({ $0 }) {
      if String(describing: type(of: operand)).contains("->") { visit.wasGivenClosure = true }
      collect(operand, depth: 0, into: &visit.operands)
    }
    Channel.post(.reached(visit))
  }

  /// In place of a statement that what follows cannot do without.
  public static func stop(_ tripwire: Int, unused: Any?...) -> Never {
    pass(tripwire)
    Channel.finish(.stuck(reason: "it reaches code that was left out"))
  }

  /// In place of an initial value or a default argument.
  public static func value<Value>(_ tripwire: Int) -> Value { stop(tripwire) }

  /// The initial value of a property that stands for one that was left out.
  public static func note(_ tripwire: Int) -> Bool {
    pass(tripwire)
    return true
  }

  /// Finds text and data by reflection, since a `description` would be the app's own code.
  private static func collect(_ value: Any, depth: Int, into parts: inout [SecretBytes]) {
    guard parts.count < mostParts else { return }
    if let text = value as? any StringProtocol {
      parts.append(SecretBytes(utf8: String(text)))
    } else if let data = value as? Data {
      parts.append(SecretBytes(data))
    } else if depth < deepestPart {
      for child in Mirror(reflecting: value).children.prefix(mostParts) {
        collect(child.value, depth: depth + 1, into: &parts)
      }
    }
  }
}

/// Stands for a type that does not exist here, in signatures. There is never a value of it.
///
/// It conforms to what its owners may need for their own conformances.
public final class KeydrillAbsent<Name>: Codable, Hashable, Error {
  public init(from decoder: any Decoder) throws {
    Runner.unsupported("decoding a type that is not available here")
  }

  public func encode(to encoder: any Encoder) throws {}

  public func hash(into hasher: inout Hasher) {}

  public static func == (left: KeydrillAbsent, right: KeydrillAbsent) -> Bool { left === right }
}

/// Stands for a superclass from Apple's UI, and keeps its subclasses on the main actor.
@preconcurrency @MainActor open class KeydrillAbsentView: NSObject {}

/// Stands for SwiftUI's `App` and `View`, which put a structure on the main actor.
@preconcurrency @MainActor public protocol KeydrillAbsentScreen {}
