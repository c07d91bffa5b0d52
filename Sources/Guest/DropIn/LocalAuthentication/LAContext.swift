import Foundation
import Wire

open class LAContext: NSObject {
  open var localizedReason: String = ""
  open var localizedFallbackTitle: String?
  open var localizedCancelTitle: String?
  open var touchIDAuthenticationAllowableReuseDuration: TimeInterval = 0
  open var interactionNotAllowed: Bool = false

  var isAuthenticated: Bool = false
  private var isInvalidated: Bool = false
  private var biometrySet: Data?

  public override init() {}

  open var biometryType: LABiometryType { .faceID }

  /// Changes with the enrolled faces. It is nil until a biometric policy has been checked.
  open var evaluatedPolicyDomainState: Data? { biometrySet }

  open var domainState: LADomainState { LADomainState(stateHash: biometrySet) }

  /// What a keychain call that carries this context may do.
  var state: AuthenticationContext {
    AuthenticationContext(
      isAuthenticated: isAuthenticated && !isInvalidated, forbidsInteraction: interactionNotAllowed,
      isInvalidated: isInvalidated)
  }

  open func invalidate() { isInvalidated = true }

  open func canEvaluatePolicy(_ policy: LAPolicy, error: NSErrorPointer) -> Bool {
    guard let failure = authenticate(biometryOnly: policy.isBiometryOnly, prompts: false) else {
      return true
    }
    error?.pointee = failure._nsError
    return false
  }

  open func evaluatePolicy(
    _ policy: LAPolicy, localizedReason: String,
    reply: @escaping @Sendable (Bool, (any Error)?) -> Void
  ) {
    Self.require(localizedReason)
    evaluate(biometryOnly: policy.isBiometryOnly, reply: reply)
  }

  @discardableResult
  open nonisolated(nonsending) func evaluatePolicy(
    _ policy: LAPolicy, localizedReason: String
  ) async throws -> Bool {
    // Through the other form, which is the one that a subclass overrides.
    try await withCheckedThrowingContinuation { continuation in
      evaluatePolicy(policy, localizedReason: localizedReason) { success, error in
        continuation.resume(with: error.map(Result.failure) ?? .success(success))
      }
    }
  }

  open func evaluateAccessControl(
    _ accessControl: SecAccessControl, operation: LAAccessControlOperation, localizedReason: String,
    reply: @escaping @Sendable (Bool, (any Error)?) -> Void
  ) {
    Self.require(localizedReason)
    evaluate(biometryOnly: accessControl.value.flags.needsBiometry, reply: reply)
  }

  @discardableResult
  open nonisolated(nonsending) func evaluateAccessControl(
    _ accessControl: SecAccessControl, operation: LAAccessControlOperation, localizedReason: String
  ) async throws -> Bool {
    Self.require(localizedReason)
    if let failure = evaluate(biometryOnly: accessControl.value.flags.needsBiometry) {
      throw failure
    }
    return true
  }

  @discardableResult
  open func setCredential(_ credential: Data?, type: LACredentialType) -> Bool {
    Runner.unsupported("LAContext.setCredential")
  }

  open func isCredentialSet(_ type: LACredentialType) -> Bool { false }

  /// iOS raises an exception, which ends the app.
  private static func require(_ reason: String) {
    if reason.isEmpty { fatalError("LAContext needs a localizedReason that is not empty") }
  }

  /// iOS replies on a queue of its own, after the call has returned.
  private func evaluate(
    biometryOnly: Bool, reply: @escaping @Sendable (Bool, (any Error)?) -> Void
  ) {
    let failure = evaluate(biometryOnly: biometryOnly)
    DispatchQueue.global().async { reply(failure == nil, failure) }
  }

  private func evaluate(biometryOnly: Bool) -> LAError? {
    if state.isAuthenticated { return nil }
    let failure = authenticate(biometryOnly: biometryOnly, prompts: !interactionNotAllowed)
    if failure == nil, interactionNotAllowed { return LAError(.notInteractive) }
    isAuthenticated = failure == nil
    return failure
  }

  private func authenticate(biometryOnly: Bool, prompts: Bool) -> LAError? {
    guard !isInvalidated else { return LAError(.invalidContext) }
    let reply = Runner.send(.authenticate(biometryOnly: biometryOnly, prompts: prompts))
    switch (reply.status, reply.value) {
    case (.success, let value):
      biometrySet = value?.bytes.map { Data($0.exposed) }
      return nil
    case (_, .integer(let code)):
      return LAError(LAError.Code(rawValue: Int(code)) ?? .authenticationFailed)
    case (.userCanceled, _): return LAError(.userCancel)
    default: return LAError(.authenticationFailed)
    }
  }
}
