# The protected item gets its own account, so that the old one stays until the user has passed one
# prompt, and later launches find no old item and prompt for nothing. userPresence survives a new
# enrolment, where biometryCurrentSet would not.
name: an item gains biometric protection
secrets:
  token:
    from: { service: com.example.auth, account: token, accessible: whenUnlockedThisDeviceOnly }
    to:
      service: com.example.auth
      account: token.protected
      accessible: whenUnlockedThisDeviceOnly
      accessControl: userPresence
builds:
  - id: "1.0"
  - id: "2.0"
    steps:
      - read: token.from
      - add: token.to
        value: $value
        catch: { duplicate: continue }
      - verify: token.to
        equals: $value
      - delete: token.from
