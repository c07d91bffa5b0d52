# After a reboot the defaults read as empty until the first unlock. The app takes its missing flag
# for a new install and deletes its keychain service, which works even while the items cannot be
# read.
# Report: https://github.com/aws-amplify/amplify-swift/issues/3972
name: a launch before the first unlock is taken for a new install
reproduces: [preserved]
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
            - delete: { service: com.example.auth }
              catch: { any: continue }
            - add: { defaults: isConfigured }
              value: true
