# The migration's read of the old item prompts for biometrics. A failed attempt is handled like
# damaged data, and the app resets itself.
# Report: https://github.com/ava-labs/core-mobile/pull/2983
name: a failed Face ID attempt is taken for corrupt data
reproduces: [preserved]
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
          authFailed:
            - delete: { service: com.example.wallet }
