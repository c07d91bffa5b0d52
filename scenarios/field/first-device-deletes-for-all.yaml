# A synchronizable item is copied to a local one and then deleted. iCloud Keychain carries the
# delete to the user's other devices, which have not made their copies yet.
# Report: https://github.com/ZeusLN/zeus/issues/3625
name: the first device to migrate deletes the item from all of them
reproduces: [synced]
secrets:
  wallet:
    from: { class: internetPassword, server: settings, synchronizable: true }
    to: { class: internetPassword, server: settings.local }
builds:
  - id: "1.0"
  - id: "2.0"
    steps:
      - read: wallet.from
      - add: wallet.to
        value: $value
        catch: { duplicate: continue }
      - verify: wallet.to
        equals: $value
      - delete: wallet.from
