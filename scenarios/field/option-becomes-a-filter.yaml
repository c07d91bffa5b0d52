# The app changed its protection option long ago. The library sent it as an access control object,
# which does not narrow a match, so old items were still found. Now it sends the class itself, which
# does.
# Report: https://github.com/juliansteenbakker/flutter_secure_storage/issues/1164
name: a protection option that was ignored in queries starts to filter them
reproduces: [readable, writable]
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
        - read: &filtered { service: com.example.auth, account: token, accessible: afterFirstUnlock }
    write:
      token:
        - update: { <<: *filtered, synchronizable: any }
          value: $new
          catch:
            notFound:
              - add: *filtered
                value: $new
