# The first launch happens while the keychain is locked, and the read of the old item reports it
# missing. The build number is recorded all the same, and from then on only the new group is read.
# Report: https://github.com/ACINQ/phoenix/commit/f362ee573ee981be0d1c9cbb3201fddd1dbd1b94
name: the migration is marked done although its read found nothing
reproduces: [recovers]
faults: [locked-not-found]  # the reported trigger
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
      - if-marked: 40
        then: [stop]
      - read: key.from
        then:
          - delete: key.to
            catch: { notFound: continue }
          - add: key.to
            value: $value
          - delete: key.from
        catch: { any: continue }
      - mark: 40
