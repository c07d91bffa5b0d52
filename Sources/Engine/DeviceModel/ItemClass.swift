import Wire

/// A keychain table. Identities have none: they join a certificate to a key.
package enum ItemClass: String, CaseIterable, Sendable {
  case genericPassword = "genp"
  case internetPassword = "inet"
  case certificate = "cert"
  case key = "keys"

  /// The attributes that make an item of this class unique.
  package var primaryKey: [String] {
    switch self {
    case .genericPassword: ["svce", "acct", "agrp", "sync", "vwht", "tkid"]
    case .internetPassword:
      ["srvr", "acct", "sdmn", "ptcl", "atyp", "port", "path", "agrp", "sync", "vwht", "tkid"]
    case .certificate: ["ctyp", "issr", "slnr", "agrp", "sync", "vwht", "tkid"]
    case .key:
      [
        "atag", "kcls", "klbl", "crtr", "type", "bsiz", "esiz", "sdat", "edat", "agrp", "sync",
        "vwht", "tkid",
      ]
    }
  }
}
