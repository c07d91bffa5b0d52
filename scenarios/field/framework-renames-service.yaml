# The app moves to the successor of its framework, whose secure storage uses a different service.
# The old one is never looked at.
# Report: https://github.com/dotnet/docs-maui/issues/1640
name: a new framework stores under another service name
reproduces: [readable]
secrets:
  token:
    from: { service: com.example.app.essentials, account: token }
    to: { service: com.example.app.preferences, account: token }
builds:
  - id: "1.0"
  - id: "2.0"
    steps:
      - read: token.to
