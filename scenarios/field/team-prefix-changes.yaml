# The default access group starts with the team prefix. After a transfer the app has a new prefix,
# and the items in the old group are out of reach.
# Report: https://github.com/auth0/SimpleKeychain/issues/93
name: the app moves to another team and loses its access group
reproduces: [readable]
secrets:
  token:
    from: { service: com.example.auth, account: token }
builds:
  - id: "1.0"
    team: OLDTEAM000
  - id: "2.0"
    team: NEWTEAM000
    steps:
      - read: { service: com.example.auth, account: token }
