/// The release of keydrill, as `--version` and the archive give it.
package let keydrillVersion: String = "0.1.0"
