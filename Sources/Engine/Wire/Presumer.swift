/// Gives the replies that a build's process goes on with, where waiting for the true ones would nearly
/// always be wasted. When a true one differs, keydrill runs the launch again.
///
/// The process and keydrill each keep one, so keydrill knows at which calls the process waits.
package struct Presumer {
  /// The standard defaults as the launch would now read them, or nil if that is not known.
  private var defaults: [String: StoredValue]?

  package init(_ order: LaunchOrder) {
    defaults = order.standardDefaults
  }

  /// Is to be shown every call of the launch, in order.
  package mutating func reply(to call: StorageCall, isProtectedDataAvailable: Bool) -> StorageReply?
  {
    var reply = StorageReply(.success, isProtectedDataAvailable: isProtectedDataAvailable)
    switch call {
    case .writeDefault(let suite, let key, let value):
      if suite == nil { defaults?[key] = value }
      return reply
    case .readDefault(nil, let key):
      guard defaults != nil else { return nil }
      reply.value = defaults?[key]
      if reply.value == nil { reply.status = .itemNotFound }
      return reply
    case .replaceDomain:
      defaults = nil
      return nil
    default: return nil
    }
  }
}
