import Declarations
import Probes
import SyntaxFacts

/// The code by which a secret's place, form or move depends on whose device it is. The modelled device
/// is one iPhone, with one language and one time zone.
struct DeviceTraits {
  enum Trait: String, CaseIterable {
    case language = "language or region"
    case timeZone = "time zone or calendar"
    case model = "model or name"
  }

  struct Use {
    let trait: Trait
    let entity: Entity
    let offset: Int
  }

  private static let names: [String: Trait] = [
    "preferredLanguages": .language, "preferredLocalizations": .language,
    "localizedLowercase": .language, "localizedUppercase": .language,
    "localizedCapitalized": .language, "localizedStringWithFormat": .language,
    "userInterfaceIdiom": .model, "horizontalSizeClass": .model, "isiOSAppOnMac": .model,
  ]
  private static let takersOfCurrent: [String: Trait] = [
    "timezone": .timeZone, "calendar": .timeZone, "locale": .language, "lowercased": .language,
    "uppercased": .language, "capitalized": .language,
  ]
  /// Translated text is common near storage, in errors and prompts, and matters only in a name.
  private static let translators: Set<String> = [
    "NSLocalizedString", "localizedString", "localized", "formatted", "localizedInfoDictionary",
  ]

  private(set) var uses: [Use] = []

  init(of secret: SavedSecret, in version: ProvenVersion) {
    let (code, fingerprints) = (version.code, version.code.storage.fingerprints)
    let writer = version.roles.save(of: secret)?.writer?.probe
    let probes = secret.topReadings.map(\.probe) + [writer].compactMap(\.self)
    let beneath = code.graph.descendants(of: probes.filter { !$0.isLifted }.map(\.entity))
    let sites = code.storage.sites.filter { site in
      beneath.contains(site.holder) || probes.contains { $0.accesses.contains(site) }
    }
    for access in sites + code.launchChanges {
      let related = access.mention.map { fingerprints.related(to: $0, in: access.caller) } ?? []
      add(related.flatMap(\.head).flatMap(access.caller.mentions(in:)), in: access.caller)
    }
    for site in sites {
      for entity in fingerprints.basis(of: site, includesCallees: true).entities {
        add(entity.mentions, in: entity)
      }
      guard !site.effects.overlaps(.changes) else { continue }
      for (entity, mention) in KeyTexts(in: site.range, of: site.caller, graph: code.graph).mentions
      {
        add([mention], in: entity, isInName: true)
      }
    }
  }

  private mutating func add(_ mentions: [Mention], in entity: Entity, isInName: Bool = false) {
    for mention in mentions {
      let chain = mention.chain
      let words = chain.links.flatMap { [$0.name] + ($0.labels ?? []) }
      let isTranslated = isInName && !Self.translators.isDisjoint(with: words)
      guard let trait = isTranslated ? .language : Self.trait(of: mention, in: entity),
        mention.statement.references.first?.links.contains(where: \.isLogging) != true,
        !uses.contains(where: { $0.entity == entity && $0.offset == chain.offset })
      else { continue }
      uses.append(Use(trait: trait, entity: entity, offset: chain.offset))
    }
  }

  private static func trait(of mention: Mention, in entity: Entity) -> Trait? {
    let links = mention.chain.links.map(\.name)
    if let named = links.lazy.compactMap({ names[$0] }).first { return named }
    let isCurrent = links.contains("current") || links.contains("autoupdatingCurrent")
    let isSet = entity.mentionedNames.contains
    return switch links.first {
    case "Locale" where isCurrent, "NSLocale" where isCurrent: .language
    case "TimeZone" where isCurrent, "Calendar" where isCurrent: .timeZone
    case "UIDevice" where links.contains("name") || links.contains("model"): .model
    case "DateFormatter" where !isSet("locale"), "NumberFormatter" where !isSet("locale"): .language
    case "DateFormatter" where !isSet("timeZone"): .timeZone
    case _ where isCurrent && mention.chain.root == .unknown: impliedTrait(of: mention, in: entity)
    default: nil
    }
  }

  /// Of `.current`, by what it is passed as, assigned to or declared as.
  private static func impliedTrait(of mention: Mention, in entity: Entity) -> Trait? {
    let offset = mention.chain.offset
    let labels = mention.takers.suffix(1).flatMap { link, span in
      zip(link.labels ?? [], span.arguments).filter { $1.contains(offset) }.map(\.0) + [link.name]
    }
    let assigned = mention.statement.references.filter {
      $0.assignedValue?.contains(offset) == true
    }
    let detail = entity.detail
    let types =
      detail.parameters.filter { $0.defaultValue?.contains(offset) == true }.map(\.type)
      + detail.locals.filter { $0.value?.contains(offset) == true }.compactMap(\.type)
      + [detail.result].compactMap(\.self)
    let names = labels + assigned.compactMap(\.links.last?.name) + types.compactMap(\.name)
    return names.lazy.compactMap { takersOfCurrent[$0.lowercased()] }.first
  }
}

extension Hazards {
  /// To stop depending on a trait moves some users' secrets as surely as to start.
  var changedDeviceTraits: [SiteReview.Unrun] {
    kept.flatMap { own -> [SiteReview.Unrun] in
      guard let successor = own.successor else { return [] }
      let before = DeviceTraits(of: own.secret, in: old).uses
      let now = DeviceTraits(of: successor, in: new).uses
      return DeviceTraits.Trait.allCases.compactMap { trait in
        let uses = now.filter { $0.trait == trait }
        guard uses.count != before.count(where: { $0.trait == trait }) else { return nil }
        let changed = uses.map(\.entity).filter { old.code.twin(of: $0, in: new.code) == nil }
        let doubt = """
          '\(own.secret.name)' depends on the device's \(trait.rawValue) in another way than in \(old.code.id), and only one device is modelled
          help: keep its name and form the same on every device, or waive it if they are
          """
        return hazard(in: changed.min { $0.title < $1.title } ?? own.newReading.probe.entity, doubt)
      }
    }
  }
}
