import Archive
import Gate
import OSSupport

/// Writes each story into the archive as a scenario, where `replay` finds it.
package final class StoryRecorder {
  struct Written: Codable {
    let name: String
    let text: String
    let path: String
  }

  private let archive: Archive
  private let finder: ScenarioFinder
  private let onBegin: (_ total: Int) -> Void
  private(set) var written: [Written] = []
  private var total: Int = 0
  private var titles: [String: Int] = [:]
  /// The paths of those that the tags have chosen, whichever shard they are in.
  package private(set) var tagged: [String] = []
  package var hasWritten: Bool { !titles.isEmpty }

  /// Where it writes, and which stories it chooses.
  var request: String { "\(archive.scenarioFolder) \(finder)" }

  /// `onBegin` is called before each story is drilled, with the number of stories known so far.
  package init(archive: Archive, finder: ScenarioFinder, onBegin: @escaping (_ total: Int) -> Void)
  {
    self.archive = archive
    self.finder = finder
    self.onBegin = onBegin
  }

  func expect(stories count: Int) { total += count }

  /// One that no other story of this run has.
  func name(for story: Story) -> String {
    onBegin(total)
    let stem = String(story.title.filter { $0.isASCII }.prefix(80))
    titles[stem, default: 0] += 1
    return titles[stem] == 1 ? stem : "\(stem) \(titles[stem, default: 0])"
  }

  /// Gives the scenario's path.
  func write(_ story: Story, as name: String) throws -> String {
    let place = Paths.join(archive.scenarioFolder, "scenario.yaml")
    var snapshot = ""
    if case .planted(let sighting) = story.past, !story.isBare(sighting) {
      snapshot = try write(try story.snapshot(of: sighting).yaml, named: name + " snapshot")
    }
    let text = try story.draft(at: place, snapshotAt: snapshot).files[place, default: ""]
    return try write(text, named: name)
  }

  private func write(_ text: String, named name: String) throws -> String {
    let path = try archive.writeScenario(text, named: name)
    written.append(Written(name: name, text: text, path: path))
    return path
  }

  func selects(_ path: String) -> Bool {
    guard finder.isSelected(path) else { return false }
    tagged.append(path)
    return finder.shard.map { (tagged.count - 1) % $0.count == $0.index - 1 } ?? true
  }
}
