import DeviceModel
import Scenarios

extension Place {
  /// The place as findings name it, without the default group. It has yet to be masked.
  package func label(for client: Client) -> String {
    guard self != .auto else { return "a generated name" }
    let plain = Client(app: client.app, groups: Array(client.groups.prefix(1)))
    return Label.of(Address(self, client: plain), client: plain)
  }
}
