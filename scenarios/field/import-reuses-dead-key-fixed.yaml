# The fix: an import never reuses an enclave key, so one that was invalidated does no harm.
# Report: https://github.com/safe-global/safe-wallet-monorepo/pull/7901
name: each import makes its own Secure Enclave key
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
      signer: try Signer.importWithNewKey(new)
