import DeviceModel
import Wire

/// A modelled device and the app that calls it, for the length of one case.
package final class ModelBench {
  private var device: Device = Device(store: Store())
  private var client: Client

  package init(groups: [String]) {
    client = Client(app: "com.example.app", groups: groups)
  }

  package func perform(_ call: StorageCall) throws(UnsupportedCall) -> StorageReply {
    try device.perform(call, as: client).reply
  }

  package func arrange(_ condition: Condition) {
    switch condition {
    case .lockState(let state): restart(in: state)
    case .prompt(let answer): device.promptAnswer = answer
    case .groups(let groups): client.groups = groups
    case .event(let event):
      device.store.apply(event)
      let isRestore = event == .restoreToSameDevice || event == .restoreToNewDevice
      restart(in: isRestore ? .unlocked : device.lockState)
    }
  }

  private func restart(in state: LockState) {
    let answer = device.promptAnswer
    device = Device(store: device.store, lockState: state)
    device.promptAnswer = answer
  }
}
