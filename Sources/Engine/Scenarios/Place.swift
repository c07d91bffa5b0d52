import DeviceModel
import Wire

/// Where a value is kept, as a scenario names it.
package enum Place: Hashable, Sendable {
  case defaults(key: String, suite: String?)
  case file(FilePath)
  case keychain(KeychainPlace)
  /// Wherever the secret is seen to be. Only for `from` and `to`.
  case auto
}

package struct KeychainPlace: Hashable, Sendable {
  package var itemClass: ItemClass
  /// What was written, apart from the two below.
  package var attributes: Attributes
  /// The attributes that may have any value, such as a generated one.
  package var wildcards: Set<AttributeKey> = []
  package var accessible: Accessibility?
  package var accessControl: AccessControl.Flags?

  package init(
    itemClass: ItemClass = .genericPassword, attributes: Attributes,
    accessible: Accessibility? = nil, accessControl: AccessControl.Flags? = nil
  ) {
    self.itemClass = itemClass
    self.attributes = attributes
    self.accessible = accessible
    self.accessControl = accessControl
  }
}

/// A secret's value and its `from`, with the group filled in, for a snapshot to put it there.
package struct SecretPlacement: Sendable {
  package var name: String
  package var value: SecretBytes
  package var place: Place

  package init(name: String, value: SecretBytes, place: Place) {
    self.name = name
    self.value = value
    self.place = place
  }
}
