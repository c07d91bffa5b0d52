import Foundation

/// What is enrolled. The modelled device has no companion, so only its faces count.
public final class LADomainState: Sendable {
  public let biometry: LADomainStateBiometry

  init(stateHash: Data?) { biometry = LADomainStateBiometry(stateHash: stateHash) }

  public var stateHash: Data? { biometry.stateHash }
}

public final class LADomainStateBiometry: Sendable {
  public let stateHash: Data?

  init(stateHash: Data?) { self.stateHash = stateHash }

  public var biometryType: LABiometryType { .faceID }
}
