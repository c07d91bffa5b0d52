# The reader takes both encodings, and one update replaces the old by the new. The envelope holds
# bytes, not text, so a value that is not UTF-8 survives too.
name: a bare token is wrapped in a versioned envelope
secrets:
  token:
    from: { service: com.example.auth, account: token }
builds:
  - id: "1.0"
  - id: "2.0"
    swift:
      sources: [../support/Keychain.swift, TokenEnvelope.swift]
      launch: try TokenEnvelope.migrate()
    read:
      token: try TokenEnvelope.load()
    write:
      token: try TokenEnvelope.save(Data(new.utf8))
