# An enclave key cannot be copied, so what it protects is encrypted again under a new one. The key
# and the ciphertext share an item, so one update replaces both and they are never out of step. The
# new key has to decrypt once before that update.
name: a token is encrypted again under a new Secure Enclave key
secrets:
  token:
    from: { service: com.example.auth, account: token }
builds:
  - id: "1.0"
    swift:
      sources: &sources [../support/Keychain.swift, ../support/EnclaveBox.swift, Vault.swift]
      launch: |
        try Vault.save(Data(secret("token").utf8), generation: 1)
    read: &read
      token: try Vault.load()
  - id: "2.0"
    swift:
      sources: *sources
      launch: |
        try Vault.rotate(to: 2)
    read: *read
