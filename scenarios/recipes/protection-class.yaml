# Update the class in place. The query names the old class, so a later launch matches nothing.
# Deleting and adding again would lose the item on a locked device, where only the delete works.
name: an item becomes readable in the background
secrets:
  token:
    from: { service: com.example.auth, account: token, accessible: whenUnlocked }
    to: { service: com.example.auth, account: token, accessible: afterFirstUnlock }
  neighbour:  # Shows that the query is narrow enough.
    from: { service: com.example.auth, account: password, accessible: whenUnlocked }
builds:
  - id: "1.0"
  - id: "2.0"
    steps:
      - update: { service: com.example.auth, account: token, accessible: whenUnlocked }
        set: { accessible: afterFirstUnlock }
