import Foundation
import Wire

/// Tells keydrill of each `DecodingError` as it is thrown, since apps mostly swallow it with `try?`.
enum DecodingWatch {
  private typealias Hook = @convention(c) (UnsafeRawPointer) -> Void

  /// Uses the hook that the Swift runtime keeps for test frameworks. Without it, nothing is told.
  static func begin() {
    guard let symbol = dlsym(dlopen(nil, RTLD_NOW), "_swift_willThrow") else { return }
    symbol.assumingMemoryBound(to: Hook?.self).pointee = { thrown in
      guard let error = unsafeBitCast(thrown, to: (any Error).self) as? DecodingError else {
        return
      }
      KeydrillSystem.remark(.failedToDecode(SecretBytes(utf8: DecodingWatch.problem(in: error))))
    }
  }

  private static func problem(in error: DecodingError) -> String {
    switch error {
    case .keyNotFound(let key, let context): "\(field(context.codingPath + [key])) is missing"
    case .valueNotFound(_, let context): "\(field(context.codingPath)) is null"
    case .typeMismatch(let type, let context): "\(field(context.codingPath)) is no \(type)"
    case .dataCorrupted(let context):
      "\(field(context.codingPath)) is refused: \(context.debugDescription)"
    @unknown default: "the value is refused"
    }
  }

  private static func field(_ path: [any CodingKey]) -> String {
    let names = path.filter { $0.intValue == nil }.map(\.stringValue)
    return names.isEmpty ? "the value" : "the field '\(names.joined(separator: "."))'"
  }
}
