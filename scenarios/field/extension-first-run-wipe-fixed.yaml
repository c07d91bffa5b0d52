# The fix: nothing is wiped when the items live in a shared group.
# Report: https://github.com/aws-amplify/amplify-swift/issues/4076
name: the first-run wipe spares a shared group
secrets:
  token:
    from: { service: com.example.auth, account: token, group: TEAMID0000.shared,
      accessible: afterFirstUnlockThisDeviceOnly }
builds:
  - id: "1.0"
    groups: [TEAMID0000.shared]
    steps:
      - add: token.from
        value: $token
      - add: { defaults: isConfigured }
        value: true
  - id: "2.0"
    groups: [TEAMID0000.shared]
    steps: &configure
      - read: { defaults: isConfigured }
        catch:
          notFound:
            - add: { defaults: isConfigured }
              value: true
    processes:
      share: { steps: *configure }
