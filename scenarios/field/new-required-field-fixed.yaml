# The fix: the property is optional.
# Report: https://github.com/supabase/supabase-swift/issues/292
name: the new field may be absent
secrets:
  token:
    from: { service: com.example.auth, account: token }
    value: example-access-token
builds:
  - id: "1.0"
    steps:
      - add: token.from
        value: '{"accessToken":"example-access-token","identities":[{"provider":"email"}]}'
  - id: "2.0"
    swift:
      sources: [../support/Keychain.swift, StoredSession.swift]
    read:
      token: try StoredSession<LenientIdentity>.load()?.accessToken
