# The fix: a reader for the old service brings each value across.
# Report: https://github.com/dotnet/docs-maui/issues/1640
name: the old service is read once and moved
secrets:
  token:
    from: { service: com.example.app.essentials, account: token }
    to: { service: com.example.app.preferences, account: token }
builds:
  - id: "1.0"
  - id: "2.0"
    steps:
      - move: token
