# The session type gains a property with no default. JSON from the previous version lacks it, so
# decoding throws and the user is signed out.
# Report: https://github.com/supabase/supabase-swift/issues/292
name: a new required field makes stored sessions undecodable
reproduces: [readable]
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
      token: try StoredSession<StrictIdentity>.load()?.accessToken
