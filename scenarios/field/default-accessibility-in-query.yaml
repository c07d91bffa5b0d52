# A storage library starts to put its protection class, which has a default, into reads. Items
# stored under another class are no longer found, and cannot be added again because they exist.
# Report: https://github.com/juliansteenbakker/flutter_secure_storage/issues/762
name: a default protection class in every query hides the stored item
reproduces: [readable, writable]
secrets:
  token:
    from: { service: com.example.auth, account: token, accessible: afterFirstUnlockThisDeviceOnly }
builds:
  - id: "1.0"
  - id: "2.0"
    read:
      token:
        - read: &filtered { service: com.example.auth, account: token, accessible: whenUnlocked }
    write:
      token:
        - read: *filtered
          then:
            - update: *filtered
              value: $new
          catch:
            notFound:
              - add: *filtered
                value: $new
