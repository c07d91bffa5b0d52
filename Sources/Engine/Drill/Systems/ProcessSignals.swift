import DeviceModel
import Scenarios
import Wire

/// Notices when one process listens for what another does. The model carries nothing between them.
struct ProcessSignals {
  private var listeners: [(signal: ProcessSignal, blame: Blame)] = []
  /// The processes that have given each signal, by name.
  private var senders: [ProcessSignal: Set<String?>] = [:]

  /// One for each observer that iOS would call and no launch has.
  var unheard: [Remark] {
    listeners.compactMap { signal, blame in
      guard senders[signal]?.contains(where: { $0 != blame.program.name }) == true else {
        return nil
      }
      let event =
        switch signal {
        case .notification(let name): "posts the notification \(name)"
        case .changeOfDefault(let suite, let key): "changes '\(key)' in \(suite)"
        }
      return Remark(
        "another process \(event), and the model does not tell this observer; pass over the "
          + "observer with 'skip' if it leaves storage alone", blame: blame)
    }
  }

  mutating func record(_ run: Run) {
    guard run.program.isUnderTest, run.program.hasSiblings else { return }
    for call in run.calls[run.newCalls] {
      for change in call.changes where change.old != change.new {
        guard case .defaults(let suite, let key) = change.slot else { continue }
        senders[.changeOfDefault(suite: suite, key: key), default: []].insert(call.program.name)
      }
    }
    for (program, end) in run.ends {
      for (remark, site) in end.remarks {
        if case .postedNotification(let name) = remark {
          senders[.notification(name), default: []].insert(program.name)
        }
        guard case .listens(let signal) = remark,
          !listeners.contains(where: {
            $0.signal == signal && $0.blame.program.name == program.name
          })
        else { continue }
        listeners.append((signal, Blame(program, site: site)))
      }
    }
  }
}
