# The note that the session has moved is in the app's own defaults. A widget does not see it,
# migrates again, and starts by emptying the destination, which holds the only copy.
# Report: https://github.com/aws-amplify/amplify-swift/issues/4098
name: a widget repeats the migration and clears its destination first
reproduces: [preserved, readable]
secrets:
  token:
    from: { service: com.example.auth, account: token }
    to: { service: com.example.auth.shared, account: token, group: TEAMID0000.shared }
builds:
  - id: "1.0"
  - id: "2.0"
    groups: [TEAMID0000.shared]
    steps: &migrate
      - read: { defaults: movedToGroup }
        then: [stop]
        catch: { notFound: continue }
      - delete: { service: com.example.auth.shared, group: TEAMID0000.shared }
        catch: { notFound: continue }
      - update: { service: com.example.auth }
        set: { service: com.example.auth.shared, group: TEAMID0000.shared }
        catch: { notFound: continue }
      - add: { defaults: movedToGroup }
        value: true
    processes:
      widget: { steps: *migrate }
