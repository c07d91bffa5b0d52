import Probes
import Wire

/// A save that differs from the control run's in one way in which real users' saves do.
struct UnusualSave {
  /// What is unusual, to follow "with".
  let trait: String
  /// The key of the probe that saves, if it is not the usual one.
  var variant: String?
  var id: String = Call.firstID
  /// The inputs that are given the unusual text. The others keep theirs, so that a loss has one cause.
  var inputs: Set<String> = []
  /// Makes a value from an input's usual one, and keeps it apart from the other inputs'.
  var text: (String) -> String = { $0 }

  static var usual: UnusualSave { UnusualSave(trait: "a plain value") }

  static var ofOtherAccount: UnusualSave {
    UnusualSave(trait: "an account name with punctuation", id: "Zoë O'Neil+1/a_b-c:d.e")
  }

  static var ofText: [UnusualSave] {
    let punctuation = #" :;,|/\&=+%#?@.-_~'"<>[]{}()$*!"#
    return [
      UnusualSave(trait: "punctuation in its value") { "a" + punctuation + $0 + "==" },
      UnusualSave(trait: "spaces around its value") { " \($0) " },
      UnusualSave(trait: "a value of several lines") { $0 + "\r\n" + $0 + "\n" },
      UnusualSave(trait: "a value outside ASCII") { "ß\u{E9}e\u{301}ж鍵🔑" + $0 },
      UnusualSave(trait: "a long value") { String(repeating: $0, count: 160) },
      UnusualSave(trait: "a short value of digits") {
        "00" + $0.utf8.prefix(4).map { "\($0 % 10)" }.joined()
      },
      UnusualSave(trait: "a hexadecimal value") {
        $0.utf8.map { String($0, radix: 16) }.joined()
      },
      UnusualSave(trait: "a value of three parts with dots") { "\($0).a-\($0).b_\($0)" },
    ]
  }

  /// Code that names a text may treat a value with that text in another way.
  static func holding(_ literal: String) -> UnusualSave {
    UnusualSave(trait: "a value that starts and ends with a text which the update names") {
      literal + $0 + literal
    }
  }

  static func ofLength(_ count: Int) -> UnusualSave {
    UnusualSave(trait: "a value of \(count) characters") {
      String(String(repeating: $0, count: count / $0.count + 1).prefix(count))
    }
  }

  static func by(_ variant: Probe) -> UnusualSave {
    UnusualSave(
      trait: "another case, flag, number, date or bytes than the first that was tried",
      variant: variant.key)
  }

  /// The call, and the value of each input. `usual` names its ids.
  func call(like usual: Call) -> (call: Call, values: [String: SecretBytes])? {
    let chosen = variant.map { key in usual.probe.variants.first { $0.key == key } } ?? usual.probe
    guard let probe = chosen else { return nil }
    let call = Call(probe) { usual[$0] ?? .secret($0) }
    let values = call.inputs.compactMap(\.secretName).map { name in
      let usual = Write.value(of: name)
      return (name, inputs.contains(name) ? SecretBytes(utf8: text(usual.exposedText)) : usual)
    }
    return (naming(call), Dictionary(values) { first, _ in first })
  }

  func given(to inputs: Set<String>) -> UnusualSave {
    var save = self
    save.inputs = inputs
    return save
  }

  func naming(_ call: Call) -> Call { call.replacing(.fixed(Call.firstID), with: .fixed(id)) }
}
