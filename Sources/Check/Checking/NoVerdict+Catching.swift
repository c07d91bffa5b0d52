import Basics

extension NoVerdict {
  /// For code whose faults are not to end the check: they become the reason why it is not judged.
  static func catching<Value>(_ work: () throws -> Value) throws -> Result<Value, NoVerdict> {
    do {
      return .success(try work())
    } catch let reason as NoVerdict {
      return .failure(reason)
    } catch let mistake as InputError {
      return .failure(NoVerdict(mistake.message, at: mistake.position))
    }
  }
}
