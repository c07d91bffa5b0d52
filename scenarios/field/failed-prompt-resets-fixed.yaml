# The fix: the launch ends at the sign-in screen, and the next attempt migrates.
# Report: https://github.com/ava-labs/core-mobile/pull/2983
name: a failed prompt leaves everything as it is
secrets:
  seed:
    from: { service: com.example.wallet, account: seed, accessControl: biometryAny }
    to: { service: com.example.wallet.v2, account: seed, accessControl: biometryAny }
builds:
  - id: "1.0"
  - id: "2.0"
    steps:
      - move: seed
        catch:
          authFailed: stop
