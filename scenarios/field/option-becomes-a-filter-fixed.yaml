# The fix: reads and updates match on the item's identity alone.
# Report: https://github.com/juliansteenbakker/flutter_secure_storage/issues/1164
name: items are found whatever their protection class
secrets:
  token:
    from: { service: com.example.auth, account: token, accessible: whenUnlocked }
builds:
  - id: "1.0"
  - id: "2.0"
    steps:
      - read: { service: com.example.auth, account: token, accessible: afterFirstUnlock, accessControl: [] }
  - id: "3.0"
    read:
      token:
        - read: token.from
          catch:
            notFound:  # A locked item can read as missing. This add fails while locked.
              - add: { service: com.example.lock-probe, accessible: whenUnlockedThisDeviceOnly }
                value: probe
                catch: { duplicate: continue }
              - read: token.from
    write:
      token:
        - update: token.from
          value: $new
          catch:
            notFound:
              - add: token.from
                value: $new
