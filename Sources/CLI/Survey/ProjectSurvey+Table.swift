import Reports

extension ProjectSurvey {
  /// What `check` must say of every move that it found.
  package static let caveat: String =
    "The old places are the new code's word. Only running the old build can check them: 'keydrill init' sets that up."

  /// The moves as lines of a table, under a heading. Empty when there are none.
  package var table: [String] {
    let moves = migrations.flatMap { migration in
      rows(of: migration).map {
        [$0.secret.harmless, $0.from.harmless, $0.to.harmless, migration.title.harmless]
      }
    }
    guard !moves.isEmpty else { return [] }
    let cells = [["Secret", "From", "To", "By"]] + moves
    let widths = (0..<3).map { column in cells.map { $0[column].count }.max() ?? 0 } + [0]
    let lines = cells.map { row in
      "  " + zip(row, widths).map { $0.padded(to: $1) }.joined(separator: "  ")
    }
    return ["\(target.name.harmless) moves \(counted(moves.count, "secret")):", ""] + lines + [""]
  }
}
