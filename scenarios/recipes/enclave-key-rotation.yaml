# An enclave key cannot be copied, so what it protects is encrypted again under a new one. The old
# ciphertext and the old key go only after the new ciphertext has been decrypted and compared.
name: a token is encrypted again under a new Secure Enclave key
secrets:
  token:
    from: { service: com.example.auth, account: token.1 }
    to: { service: com.example.auth, account: token.2 }
builds:
  - id: "1.0"
    swift:
      sources: &sources [../support/Keychain.swift, ../support/EnclaveBox.swift, Vault.swift]
      launch: try Vault.old.save(Data(secret("token").utf8))
    read:
      token: try Vault.old.load()
  - id: "2.0"
    swift:
      sources: *sources
      launch: try Vault.rotate()
    read:
      token: try Vault.new.load() ?? Vault.old.load()
