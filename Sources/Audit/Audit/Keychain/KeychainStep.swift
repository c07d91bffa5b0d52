import SourceIndex

/// A SecItem call, or a call of a function that leads to it.
struct KeychainStep {
  var site: Reference
  var call: Reference
  /// The functions that lie between the two.
  private var passed: [String] = []

  private static let greatestDepth: Int = 4

  init(_ call: Reference) {
    (site, self.call) = (call, call)
  }

  var depth: Int { passed.count }

  /// Whether it is the call itself, or that of a helper in the same file.
  var isNear: Bool { depth <= 1 && site.file === call.file }

  var function: Declaration? { site.file.function(around: site.token) }

  /// Tells the function that the step is in from every other.
  var functionID: String { "\(site.file.path):\(function?.token ?? -1)" }

  var siteID: String { "\(site.file.path):\(site.token)" }

  var arguments: Set<String> { Set(site.arguments?.map(\.value.spelling) ?? []) }

  /// Whether it hands on nothing but its function's own parameters, as a wrapper does.
  var passesParametersOn: Bool {
    let parameters = function.map(site.file.parameters) ?? []
    return depth == 0 || arguments.isSubset(of: parameters.map(\.name))
  }

  func precedes(_ other: KeychainStep) -> Bool {
    site.token < other.site.token && site.file.flows(from: site.token, to: other.site.token)
  }

  /// `steps`, and the calls that lead to them through the functions whose step `isFollowed`.
  static func climbing(
    from steps: [KeychainStep], in project: Project, while isFollowed: (KeychainStep) -> Bool
  ) -> [KeychainStep] {
    var (all, latest) = (steps, steps)
    var functions: Set<String> = []
    var sites = Set(steps.map(\.siteID))
    for _ in 0..<greatestDepth {
      latest = latest.filter { isFollowed($0) && functions.insert($0.functionID).inserted }
        .flatMap { $0.callers(in: project) }.filter { sites.insert($0.siteID).inserted }
      all += latest
    }
    return all.sorted { $0.site.token < $1.site.token }
  }

  private func callers(in project: Project) -> [KeychainStep] {
    guard let function, function.kind == .function else { return [] }
    return project.calls(named: site.file[function.token].text).compactMap { caller in
      var step = self
      (step.site, step.passed) = (caller, passed + [functionID])
      let isRecursive = step.passed.contains(step.functionID)
      return !isRecursive && means(caller, function, in: project) ? step : nil
    }
  }

  /// Overloads count as one function, since the index knows no argument's type.
  private func means(_ caller: Reference, _ function: Declaration, in project: Project) -> Bool {
    guard caller.fits(labels: function.labels), let target = project.symbol(for: caller),
      target.file === site.file, target.declaration.owners == function.owners
    else { return false }
    guard caller.file !== site.file, let receiver = caller.base else { return true }
    // In another file, a name alone is too little to go by.
    var fuel = 30
    return project.typeName(of: receiver, fuel: &fuel) != nil
  }
}
