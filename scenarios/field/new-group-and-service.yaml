# To share its items the app starts to name a service and a group. The existing items have the
# library's default service and the app's own group, and nothing moves them.
# Report: https://github.com/kishikawakatsumi/KeychainAccess/issues/499
name: sharing with an extension changes the group and the service
reproduces: [readable]
secrets:
  token:
    from: { service: com.example.app, account: token }
    to: { service: com.example.shared, account: token, group: TEAMID0000.shared }
builds:
  - id: "1.0"
  - id: "2.0"
    groups: [TEAMID0000.shared]
    steps:
      - read: token.to
