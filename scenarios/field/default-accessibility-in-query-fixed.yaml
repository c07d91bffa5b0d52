# The fix: a query names only the service and the account.
# Report: https://github.com/juliansteenbakker/flutter_secure_storage/issues/762
name: queries leave the protection class out
secrets:
  token:
    from: { service: com.example.auth, account: token, accessible: afterFirstUnlockThisDeviceOnly }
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
