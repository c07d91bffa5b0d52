# The fix: the recorded build number no longer decides whether the move runs.
# Report: https://github.com/ACINQ/phoenix/commit/f362ee573ee981be0d1c9cbb3201fddd1dbd1b94
name: the move is tried until the old item is gone
secrets:
  key:
    from: { account: lockingKey, accessible: afterFirstUnlockThisDeviceOnly }
    to: { account: lockingKey, group: group.com.example, accessible: afterFirstUnlockThisDeviceOnly }
marker: { key: lastBuild, version: 40 }
builds:
  - id: "39"
  - id: "40"
    groups: [group.com.example]
    steps:
      - move: key
      - mark: 40
