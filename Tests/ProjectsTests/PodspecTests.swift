import FormatSupport
import Projects
import Testing

struct PodspecTests {
  @Test(arguments: [
    (
      "Safe.podspec",
      """
      Pod::Spec.new do |s|
        s.module_name = 'SafeKit'
        # s.source_files = 'Old/*'
        s.osx.source_files = 'Mac/*'
        s.subspec 'Extra' do |extra|
          extra.source_files = 'Extra/*'
        end
        s.subspec 'Core' do |core|
          core.source_files = ["#{s.name}/**/*.{h,swift}",
            'Shared/*']
        end
      end
      """
    ),
    (
      "Safe.podspec.json",
      """
      {"module_name": "SafeKit", "subspecs": [{"name": "Extra", "source_files": "Extra/*"},
        {"name": "Core", "source_files": "Safe/**/*.{h,swift}", "ios": {"source_files": ["Shared/*"]}}]}
      """
    ),
  ])
  func aPodHasTheFilesOfItsInstalledSubspecs(name: String, text: String) throws {
    let files = try SampleProject.files()
    try files.write(text.utf8Data, to: name)
    let pod = try #require(files.workspace().dependencies().first { $0.name == "Safe" })
    let spec = try Podspec(of: pod, in: files[""], tree: ProjectTree())
    #expect(spec?.moduleName == "SafeKit")
    #expect(spec?.sourceFiles == ["Safe/**/*.{h,swift}", "Shared/*"])
  }
}
