# Nothing helps after the transfer. The last build before it also stores the item in an app group,
# whose name has no team prefix. A user who never ran that build still has to sign in again.
# Report: https://github.com/auth0/SimpleKeychain/issues/93
name: the last build before the transfer copies to an app group
secrets:
  token:
    from: { service: com.example.auth, account: token, group: group.com.example }
    to: { service: com.example.auth, account: token }
builds:
  - id: "1.1"
    team: OLDTEAM000
    groups: [group.com.example]
    steps:
      - add: { service: com.example.auth, account: token }
        value: $token
      - add: token.from
        value: $token
  - id: "2.0"
    team: NEWTEAM000
    groups: [group.com.example]
    steps:
      - move: token
