import Foundation
import OSSupport
import Scenarios
import Wire

extension Scenario {
  /// What `digests` is for every scenario file: the value's SHA-256.
  @Sendable package static func usualDigests(of value: SecretBytes) -> [SecretBytes] {
    [SecretBytes(SHA256Digest.bytes(Data(value.exposed)))]
  }
}
