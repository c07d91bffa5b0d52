# The fix: the wipe is removed. The recipe first-launch-wipe shows one that is safe.
# Report: https://github.com/aws-amplify/amplify-swift/issues/3972
name: a missing flag deletes nothing
secrets:
  token:
    from: { service: com.example.auth, account: token, accessible: afterFirstUnlockThisDeviceOnly }
builds:
  - id: "1.0"
    steps:
      - add: token.from
        value: $token
      - add: { defaults: isConfigured }
        value: true
  - id: "2.0"
    steps:
      - read: { defaults: isConfigured }
        catch:
          notFound:
            - add: { defaults: isConfigured }
              value: true
