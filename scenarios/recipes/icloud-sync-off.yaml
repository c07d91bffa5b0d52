# Copy, and leave the synchronizable item: deleting it would take it from the user's other devices
# before they have made their own copies. An existing local item may be newer, so it stays.
name: a synchronizable item becomes local
secrets:
  token:
    from: { service: com.example.auth, account: token, accessible: afterFirstUnlock, synchronizable: true }
    to: { service: com.example.auth, account: token, accessible: afterFirstUnlockThisDeviceOnly }
    keep: true
builds:
  - id: "1.0"
  - id: "2.0"
    steps:
      - read: token.from
      - add: token.to
        value: $value
    write:
      token:
        - add: token.to
          value: $new
          catch:
            duplicate:
              - update: token.to
                value: $new
