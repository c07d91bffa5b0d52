# A save deletes the item and adds it again. A delete works on a locked device and an add does not,
# so both the old value and the new one are gone.
# Report: https://github.com/soffes/SAMKeychain/pull/85
name: the device locks between the delete and the add of a save
reproduces: [writable]
faults: [lock]  # the reported trigger
secrets:
  token:
    from: { service: com.example.auth, account: token, accessible: whenUnlocked }
builds:
  - id: "1.0"
  - id: "2.0"
    write:
      token:
        - delete: token.from
          catch: { notFound: continue }
        - add: token.from
          value: $new
