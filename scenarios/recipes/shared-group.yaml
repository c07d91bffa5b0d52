# Build 2.0 is entitled to both groups and moves the item, so that it is in place when 3.0 adds a
# widget. 3.0 keeps the old group and the move, for users who skip 2.0 or whose move was cut short.
name: an item moves to a shared group through a transitional build
secrets:
  token:
    from: { service: com.example.auth, account: token }
    to: { service: com.example.auth, account: token, group: TEAMID0000.shared }
builds:
  - id: "1.0"
    groups: [TEAMID0000.private]
  - id: "2.0"
    groups: [TEAMID0000.private, TEAMID0000.shared]
    steps: &move
      - read: token.from
      - add: token.to
        value: $value
        catch: { duplicate: continue }
      - verify: token.to
        equals: $value
      - delete: token.from  # Names its group. Without one it would match both copies.
  - id: "3.0"
    groups: [TEAMID0000.shared, TEAMID0000.private]
    steps: *move
    processes:
      widget:
        groups: [TEAMID0000.shared]
        read:
          token:
            - read: token.to
