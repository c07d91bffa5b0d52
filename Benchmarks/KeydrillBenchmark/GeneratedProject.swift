import Foundation
import OSSupport

/// An Xcode project of many lines, in which a safe migration is one step of a launch.
///
/// Its features call one another in a ring, so every name leads to all the rest. Each has views
/// and a logger that do not compile here.
struct GeneratedProject {
  private static let methodsPerType: Int = 8

  let folder: String
  let lines: Int

  /// Writes all of the project but its launch and its storage code.
  func writeFeatures() throws {
    let count = lines / Self.feature(0, of: 1).count { $0 == "\n" } + 1
    for number in 0..<count {
      try write("App/Features/Feature\(number).swift", Self.feature(number, of: count))
    }
    try write("App.xcodeproj/project.pbxproj", Self.project)
  }

  /// Writes the project, and gives the path of its scenario.
  func write() throws -> String {
    try writeFeatures()
    try write("App/Keychain.swift", Workload.migration)
    try edit(0)
    try write("scenario.yaml", Self.scenario)
    return Paths.join(folder, "scenario.yaml")
  }

  /// Changes the body of the function that migrates.
  func edit(_ version: Int) throws {
    try write(
      "App/AppDelegate.swift",
      """
      import CocoaLumberjackSwift
      import UIKit

      @main final class AppDelegate: UIResponder, UIApplicationDelegate {
        var window: UIWindow?
        private let service = Service0()

        func upgrade() throws {
          DDLogInfo("upgrading, take \(version): \\(service.total0(of: [Model0()]))")
          UINavigationBar.appearance().isTranslucent = false
          try migrate(1 + \(version) * 0, fromDefaults: true)
        }
      }
      """)
  }

  func write(_ name: String, _ text: String) throws {
    try AtomicFile.write(Data(text.utf8), to: Paths.join(folder, name))
  }

  private static func feature(_ number: Int, of count: Int) -> String {
    let next = (number + 1) % count
    let totals = (0..<methodsPerType).map { method in
      """
        func total\(method)(of models: [Model\(number)]) -> Int {
          DDLogDebug("counting \\(models.count)")
          let sum = models.filter { $0.count > \(method) }.map(\\.count).reduce(0, +)
          guard sum > 100 else { return sum }
          Screen\(number)().show\(method)(models[0])
          return sum + service\(next).total\((method + 1) % methodsPerType)(of: [Model\(next)()])
        }

      """
    }
    let views = (0..<methodsPerType).map { method in
      """
        func show\(method)(_ model: Model\(number)) {
          label.text = "\\(model.title): \\(service.total\(method)(of: [model]))"
          label.textColor = model.count > \(method) ? .systemRed : .label
          view.addSubview(label)
          navigationController?.pushViewController(Screen\(next)(), animated: true)
        }

      """
    }
    return """
      import CocoaLumberjackSwift
      import UIKit

      struct Model\(number): Codable, Hashable {
        var title = "Feature \(number)"
        var count = 0
      }

      final class Service\(number) {
        private lazy var service\(next) = Service\(next)()

      \(totals.joined(separator: "\n"))}

      final class Screen\(number): UIViewController {
        private let label = UILabel()
        private let service = Service\(number)()

      \(views.joined(separator: "\n"))}

      """
  }

  private static let scenario: String = """
    secrets:
      s0: { from: { defaults: s0 }, to: { service: new, account: s0 } }
    builds:
      - id: old
      - id: new
        swift: { project: App.xcodeproj, launch: try AppDelegate().upgrade() }
    """

  private static let project: String = """
    // !$*UTF8*$!
    {
      archiveVersion = 1; objectVersion = 77; rootObject = PROJECT;
      objects = {
        PROJECT = {
          isa = PBXProject; mainGroup = ROOT; targets = (TARGET); buildConfigurationList = LIST;
        };
        ROOT = { isa = PBXGroup; children = (FOLDER); sourceTree = "<group>"; };
        FOLDER = { isa = PBXFileSystemSynchronizedRootGroup; path = App; sourceTree = "<group>"; };
        TARGET = {
          isa = PBXNativeTarget; name = App; productType = "com.apple.product-type.application";
          buildConfigurationList = LIST; buildPhases = (); fileSystemSynchronizedGroups = (FOLDER);
        };
        LIST = { isa = XCConfigurationList; buildConfigurations = (RELEASE); };
        RELEASE = {
          isa = XCBuildConfiguration; name = Release;
          buildSettings = {
            PRODUCT_BUNDLE_IDENTIFIER = com.example.app; PRODUCT_NAME = App; SDKROOT = iphoneos;
            SWIFT_VERSION = 5.0;
          };
        };
      };
    }
    """
}
