# The fix: the attribute is back in every query.
# Report: https://github.com/firebase/firebase-ios-sdk/issues/13584
name: queries name the synchronizable attribute again
secrets:
  token:
    from: { service: com.example.auth, account: token, synchronizable: true, accessible: afterFirstUnlock }
builds:
  - id: "1.0"
  - id: "2.0"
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
