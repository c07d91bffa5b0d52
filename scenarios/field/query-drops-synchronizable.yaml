# A query without the attribute sees only local items. The stored user is synchronizable, so reads
# miss it, and a save makes a local item beside it.
# Report: https://github.com/firebase/firebase-ios-sdk/issues/13584
name: a rewrite leaves the synchronizable attribute out of its queries
reproduces: [readable, writable]
secrets:
  token:
    from: { service: com.example.auth, account: token, synchronizable: true, accessible: afterFirstUnlock }
builds:
  - id: "1.0"
  - id: "2.0"
    read:
      token:
        - read: &local { service: com.example.auth, account: token, accessible: afterFirstUnlock }
    write:
      token:
        - update: *local
          value: $new
          catch:
            notFound:
              - add: *local
                value: $new
