import Foundation

extension NotificationCenter {
  public func publisher(
    for name: Notification.Name, object: AnyObject? = nil
  ) -> AnyPublisher<Notification, Never> {
    AnyPublisher { outlet in
      let observer = self.addObserver(forName: name, object: object, queue: nil) {
        if !outlet.isPaused { outlet.send($0) }
      }
      outlet.onClose { self.removeObserver(observer) }
    }
  }
}

#if !canImport(ObjectiveC)
  extension ObservableDefaults {
    public func publisher<Value>(
      for keyPath: KeyPath<Self, Value>, options: NSKeyValueObservingOptions = [.initial, .new]
    ) -> AnyPublisher<Value, Never> {
      AnyPublisher { outlet in
        let observation = self.observe(keyPath, options: options) { defaults, _ in
          outlet.send(defaults[keyPath: keyPath])
        }
        outlet.onClose(observation.invalidate)
      }
    }
  }
#endif

extension Timer {
  /// It can only be connected by `autoconnect`.
  public struct TimerPublisher {
    let interval: TimeInterval
    let runLoop: RunLoop

    public func autoconnect() -> AnyPublisher<Date, Never> {
      AnyPublisher { outlet in
        let fire = FoundationRepairs.skippingMissedFirings { _ in
          if !outlet.isPaused { outlet.send(Date()) }
        }
        let timer = Timer(timeInterval: interval, repeats: true, block: fire)
        runLoop.add(timer, forMode: .default)
        outlet.onClose(timer.invalidate)
      }
    }
  }

  public static func publish(
    every interval: TimeInterval, tolerance: TimeInterval? = nil, on runLoop: RunLoop,
    in mode: RunLoop.Mode
  ) -> TimerPublisher {
    TimerPublisher(interval: interval, runLoop: runLoop)
  }
}

extension Publisher {
  public func decode<Item: Decodable>(
    type: Item.Type, decoder: JSONDecoder
  ) -> AnyPublisher<Item, any Error> where Output == Data {
    tryMap { try decoder.decode(type, from: $0) }
  }

  public func encode(encoder: JSONEncoder) -> AnyPublisher<Data, any Error>
  where Output: Encodable {
    tryMap(encoder.encode)
  }
}
