import Scenarios
import Wire

extension LaunchOrder {
  init(_ request: LaunchRequest) {
    self.init()
    seed = request.seed
    minute = UInt64(request.minute)
    runsBody = request.runsBody
    secrets = request.secrets
    if let write = request.write { writes[write.secret] = write.value }
    erase = request.erase
    reads = request.reads
    candidates = request.candidates
    script = request.script
    describesErrors = request.rehearsed.isEmpty
    files = request.files
    profile = request.profile
    isProtectedDataAvailable = request.isProtectedDataAvailable
    standardDefaults = request.standardDefaults
    rehearsedReplies = request.rehearsed.map(\.reply)
    preemptions = request.preemptions
  }
}
