/// The release of keydrill, as `--version` and the archive give it.
package let keydrillVersion: String = "1.0.0"
