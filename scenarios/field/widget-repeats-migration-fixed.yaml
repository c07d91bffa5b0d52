# The fix: the destination is never cleared. If it has an item, the migration has been done.
# Report: https://github.com/aws-amplify/amplify-swift/issues/4098
name: the migration stops when its destination has items
secrets:
  token:
    from: { service: com.example.auth, account: token }
    to: { service: com.example.auth.shared, account: token, group: TEAMID0000.shared }
builds:
  - id: "1.0"
  - id: "2.0"
    groups: [TEAMID0000.shared]
    steps: &migrate
      - read: { service: com.example.auth.shared, group: TEAMID0000.shared }
        then: [stop]
        catch: { notFound: continue }
      - update: { service: com.example.auth }
        set: { service: com.example.auth.shared, group: TEAMID0000.shared }
    processes:
      widget: { steps: *migrate }
