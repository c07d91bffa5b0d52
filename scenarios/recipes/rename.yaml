# One update renames an item: it happens or it does not, and the value is never in the app's hands.
name: an item gets a new service and account
secrets:
  token:
    from: { service: com.example.product, account: authToken }
    to: { service: com.example.auth, account: token }
  neighbour:  # Shows that the query is narrow enough.
    from: { service: com.example.product, account: deviceID }
builds:
  - id: "1.0"
  - id: "2.0"
    steps:
      - update: token.from
        set: token.to
        catch:
          duplicate:  # A newer value was saved before the rename could run.
            - read: token.to
            - delete: token.from
    write:
      token:
        - add: token.to
          value: $new
          catch:
            duplicate:
              - update: token.to
                value: $new
