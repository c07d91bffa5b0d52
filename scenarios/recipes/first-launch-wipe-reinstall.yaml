# The steps of first-launch-wipe.yaml, after the app was deleted and installed again.
name: the first-launch wipe removes what an earlier install left
secrets:
  token:
    from: { service: com.example.auth, account: token }
    expect: gone
builds:
  - id: "1.0"
  - id: "2.0"
    before: [reinstall]
    steps:
      - read: { file: Library/store.db }
        catch:
          notFound:
            - delete: { service: com.example.auth }
              catch: { notFound: continue }
            - add: { file: Library/store.db }
              value: rows
    write:
      token:
        - read: { file: Library/store.db }  # Nobody signs in until the wipe is done.
        - add: token.from
          value: $new
