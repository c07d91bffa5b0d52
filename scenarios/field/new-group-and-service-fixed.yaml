# The fix: the app moves each item itself.
# Report: https://github.com/kishikawakatsumi/KeychainAccess/issues/499
name: existing items move to the shared group
secrets:
  token:
    from: { service: com.example.app, account: token }
    to: { service: com.example.shared, account: token, group: TEAMID0000.shared }
builds:
  - id: "1.0"
  - id: "2.0"
    groups: [TEAMID0000.shared]
    steps:
      - move: token
