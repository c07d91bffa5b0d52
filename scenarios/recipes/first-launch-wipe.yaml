# Wipe leftovers only when a file that every earlier build made is missing. Before the first unlock
# a file fails to open, where a flag in UserDefaults would read as absent. The file is made last, so
# a wipe that fails is tried again. first-launch-wipe-reinstall.yaml has the other half.
name: the first-launch wipe leaves an update alone
secrets:
  token:
    from: { service: com.example.auth, account: token }
builds:
  - id: "1.0"
    steps:
      - add: token.from
        value: $token
      - add: { file: Library/store.db }
        value: rows
  - id: "2.0"
    steps:
      - read: { file: Library/store.db }
        catch:
          notFound:
            - delete: { service: com.example.auth }
              catch: { notFound: continue }
            - add: { file: Library/store.db }
              value: rows
