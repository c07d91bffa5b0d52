import SwiftHost
import Testing

extension Trait where Self == ConditionTrait {
  /// For what the native launcher does not do: stacks, simulated time, file calls and limits.
  static var needsLinux: Self {
    .enabled(if: !HostOptions().usesPortableLauncher, "only the Linux launcher does this")
  }
}
