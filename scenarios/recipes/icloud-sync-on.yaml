# A synchronizable item is a different item from the local one. Another device may have put its own
# value there first; the comparison then fails, and the local item stays.
name: a local item starts to sync through iCloud Keychain
secrets:
  token:
    from: { service: com.example.auth, account: token, accessible: afterFirstUnlock }
    to: { service: com.example.auth, account: token, accessible: afterFirstUnlock, synchronizable: true }
builds:
  - id: "1.0"
  - id: "2.0"
    steps:
      - read: token.from
      - add: token.to
        value: $value
        catch: { duplicate: continue }
      - verify: token.to
        equals: $value
      - delete: token.from
