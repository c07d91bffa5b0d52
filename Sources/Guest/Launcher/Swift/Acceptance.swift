/// Makes a read of code that can only say whether a value is the secret.
enum Acceptance {
  /// The first candidate that is accepted, or a wrong value if the code accepts that too.
  ///
  /// The wrong value goes first. Code that adopts whatever it is first offered is then found out,
  /// and the right value resets any count of failed attempts.
  @MainActor static func first(
    of candidates: [String], by accepts: @MainActor (String) async throws -> Bool
  ) async throws -> String? {
    let wrong = wrongValue(unlike: candidates)
    if (try? await accepts(wrong)) == true { return wrong }
    var errors: [any Error] = []
    for candidate in candidates {
      do {
        if try await accepts(candidate) { return candidate }
      } catch {
        errors.append(error)
      }
    }
    // Code may refuse a value by throwing, so one error does not end the search.
    if let error = errors.first { throw error }
    return nil
  }

  /// Digits, as many as the secret has characters, so that no rule of form refuses it unseen.
  private static func wrongValue(unlike candidates: [String]) -> String {
    let length = candidates.first?.count ?? 1
    let sevens = String(repeating: "7", count: length)
    return candidates.contains(sevens) ? String(repeating: "3", count: length) : sevens
  }
}
