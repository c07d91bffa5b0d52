# A library clears its keychain service when a flag is missing from the standard defaults. An
# extension has standard defaults of its own, so its first run looks like a new install and signs
# the app out too.
# Report: https://github.com/aws-amplify/amplify-swift/issues/4076
name: an extension's first run wipes the shared session
reproduces: [preserved, readable]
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
            - delete: { service: com.example.auth, group: TEAMID0000.shared }
              catch: { any: continue }
            - add: { defaults: isConfigured }
              value: true
    processes:
      share: { steps: *configure }
