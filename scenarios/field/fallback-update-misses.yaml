# A save adds the item under a new protection class and, on a duplicate, updates it with the same
# attributes as its query. That query misses the old item, so no existing key can be rewritten.
# Report: https://github.com/martinkasa/capacitor-secure-storage-plugin/issues/54
name: the update after a duplicate looks for the new protection class
reproduces: [writable]
secrets:
  token:
    from: { service: com.example.store, account: token, generic: token, accessible: whenUnlocked }
    to: { service: com.example.store, account: token }
builds:
  - id: "1.0"
  - id: "2.0"
    write:
      token:
        - add: &item { service: com.example.store, account: token, generic: token, accessible: always }
          value: $new
          catch:
            duplicate:
              - update: *item
                value: $new
