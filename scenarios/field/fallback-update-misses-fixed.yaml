# The fix: the protection class goes into the add and stays out of the update's query.
# Report: https://github.com/martinkasa/capacitor-secure-storage-plugin/issues/54
name: the update after a duplicate matches on identity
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
              - update: { service: com.example.store, account: token }
                value: $new
