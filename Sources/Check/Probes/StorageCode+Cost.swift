import Basics
import Declarations
import SourceLexer

extension StorageCode {
  /// A probe that leads to more declarations than this, besides storage code, is some other part of
  /// the app.
  private static let mostOfLightProbe: Int = 40

  /// Whether much of the app must be compiled for a probe. It is only an estimate.
  package func isCostly(_ probe: Probe) -> Bool {
    let roots = (probe.isLifted ? [] : [probe.entity]) + declarations(namedIn: probe.body)
    let reached = reach(from: roots.distinct, limit: Self.mostOfLightProbe + 1, endingAt: isFree)
    return reached.count > Self.mostOfLightProbe
  }

  /// Any probe needs the wrappers, and a value that only is stored brings no code.
  private func isFree(_ entity: Entity) -> Bool {
    entity.file.isDependency || (graph.contains(entity) && wrappers.isWrapper(entity))
      || (entity.has(.isStored) && !entity.has(.computesValue))
  }

  /// What `Type(…)` and `Type.member` in some code run.
  private func declarations(namedIn text: String) -> [Entity] {
    let source = LexedSource(text)
    return source.tokens.indices.filter { catalog.declares(source[$0].text) }.flatMap { index in
      let type = source[index].text
      switch source[index + 1].text {
      case "(": return resolver.constructors(of: type, labels: nil)
      case ".":
        return catalog.members(ofType: type).filter { $0.name == source[index + 2].text && !$0.isType }
      default: return []
      }
    }.filter { !isFree($0) }
  }
}
