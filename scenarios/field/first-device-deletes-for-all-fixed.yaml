# The fix: copy only. Removing the old item is left to the user, once every device has updated.
# Report: https://github.com/ZeusLN/zeus/issues/3625
name: the migration copies and leaves the synchronizable item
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
