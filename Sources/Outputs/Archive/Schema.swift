/// The tables of the archive's database.
enum Schema {
  /// Kept in `PRAGMA user_version`. A change to the tables or to `result` needs a new one.
  static let version: Int = 1
  /// "kdrl", kept in `PRAGMA application_id`.
  static let applicationID: Int = 0x6B64_726C

  /// `scenarios.path` is relative to the archive, so that a checkout can move with it.
  /// `scenarios.result` is the scenario's JSON, with its builds, hashes, calls and items.
  static let creation: String = """
    CREATE TABLE runs (
      id INTEGER PRIMARY KEY AUTOINCREMENT, date TEXT NOT NULL, version TEXT NOT NULL,
      verdict TEXT NOT NULL, options TEXT NOT NULL);
    CREATE TABLE scenarios (
      run INTEGER NOT NULL, position INTEGER NOT NULL, name TEXT NOT NULL, path TEXT NOT NULL,
      environment TEXT NOT NULL, verdict TEXT NOT NULL, result TEXT NOT NULL,
      PRIMARY KEY (run, position));
    CREATE TABLE findings (
      case_id TEXT NOT NULL, run INTEGER NOT NULL, scenario INTEGER NOT NULL,
      check_id TEXT NOT NULL, standing TEXT NOT NULL,
      PRIMARY KEY (run, scenario, case_id)) WITHOUT ROWID;
    PRAGMA application_id = \(applicationID);
    PRAGMA user_version = \(version);
    """
}
