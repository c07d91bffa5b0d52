# A signing key is encrypted to an enclave key that is tied to the enrolled face. Enrolling again
# invalidates it. An import needs only the public half, so it reports success, and what it stores
# can never be decrypted.
# Report: https://github.com/safe-global/safe-wallet-monorepo/pull/7901
name: importing again encrypts to a Secure Enclave key that no longer works
reproduces: [writable]
secrets:
  signer:
    from: { service: com.example.auth, account: signer }
    expect: gone
builds:
  - id: before
    swift:
      sources: &sources [../support/Keychain.swift, ../support/EnclaveBox.swift, Signer.swift]
      launch: try Signer.importWithNewKey(secret("signer"))
    read: &read
      signer: try Signer.load()
  - id: after
    before: [biometryReenrolled]
    swift: { sources: *sources }
    read: *read
    write:
      signer: try Signer.importWithStoredKey(new)
