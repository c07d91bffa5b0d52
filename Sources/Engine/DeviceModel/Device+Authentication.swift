import Wire

/// What a call allows when an item asks for the user.
struct Interaction {
  var isForbidden: Bool = false
  var skipsProtectedItems: Bool = false
  var context: AuthenticationContext?

  func skips(_ flags: AccessControl.Flags) -> Bool {
    skipsProtectedItems && flags.needsAuthentication && context?.isAuthenticated != true
  }
}

extension Device {
  /// Asks the user if the flags call for it. One approval serves every item of a call.
  mutating func authenticate(
    _ flags: AccessControl.Flags, _ interaction: Interaction
  ) throws(Refusal) {
    guard flags.needsAuthentication, interaction.context?.isAuthenticated != true else { return }
    guard interaction.context?.isInvalidated != true else { throw .status(.authFailed) }
    guard !interaction.isForbidden, interaction.context?.forbidsInteraction != true else {
      throw .status(.interactionNotAllowed)
    }
    if flags.contains(.applicationPassword) { outcome.assumption = Assumption.applicationPassword }
    if flags != .applicationPassword, obstacle(biometryOnly: flags.needsBiometry) != nil {
      outcome.assumption =
        store.hardware.hasPasscode ? Assumption.biometryUnavailable : Assumption.noPasscode
      throw .status(.authFailed)
    }
    if let failure = prompt() { throw .status(failure.status) }
    outcome.reply.authenticatesContext = interaction.context != nil
  }

  /// `LAContext`'s own evaluation. The value names the enrolled set, or is an `LAError` code.
  mutating func evaluatePolicy(biometryOnly: Bool, prompts: Bool) throws(Refusal) {
    guard let failure = obstacle(biometryOnly: biometryOnly) ?? (prompts ? prompt() : nil) else {
      if hasBiometry { outcome.reply.value = store.hardware.biometryState }
      return
    }
    outcome.reply.value = .integer(failure.rawValue)
    throw .status(failure.status)
  }

  /// Refuses protection that this device cannot give now.
  mutating func requireProtectable(
    _ accessibility: Accessibility, _ flags: AccessControl.Flags
  ) throws(Refusal) {
    guard accessibility.isAvailable(in: lockState) else { throw .status(.interactionNotAllowed) }
    let needsPasscode =
      accessibility == .whenPasscodeSetThisDeviceOnly
      || flags.subtracting(.applicationPassword).needsAuthentication
    if (needsPasscode && !store.hardware.hasPasscode) || (flags.needsBiometry && !hasBiometry) {
      outcome.assumption = Assumption.noPasscode
      throw .status(.authFailed)
    }
  }

  private var hasBiometry: Bool { store.hardware.hasBiometry && promptAnswer != .notEnrolled }

  /// What rules out authentication before any prompt is shown.
  private func obstacle(biometryOnly: Bool) -> AuthenticationFailure? {
    guard store.hardware.hasPasscode else { return .passcodeNotSet }
    guard biometryOnly else { return nil }
    guard hasBiometry else { return .biometryNotEnrolled }
    return promptAnswer == .lockedOut ? .biometryLockout : nil
  }

  private mutating func prompt() -> AuthenticationFailure? {
    guard lockState == .unlocked else {
      outcome.assumption = Assumption.promptWhileLocked
      return .notInteractive
    }
    outcome.prompted = true
    switch promptAnswer {
    case .approve, .lockedOut, .notEnrolled: return nil
    case .cancel: return .userCancel
    case .fail: return .authenticationFailed
    }
  }
}

/// The `LAError` codes that the model gives.
private enum AuthenticationFailure: Int64 {
  case authenticationFailed = -1
  case userCancel = -2
  case passcodeNotSet = -5
  case biometryNotEnrolled = -7
  case biometryLockout = -8
  case notInteractive = -1004

  var status: Status {
    switch self {
    case .userCancel: .userCanceled
    case .notInteractive: .interactionNotAllowed
    default: .authFailed
    }
  }
}

extension Hardware {
  fileprivate var biometryState: StoredValue {
    .data(SecretBytes([enclaveGeneration, biometrySet].flatMap { UInt64($0).bigEndianBytes }))
  }
}
