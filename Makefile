PREFIX ?= /usr/local
# Passed to `keydrill run` by `make run`.
ARGS ?= scenarios

# A release binary carries the Swift runtime, so that it outlives a toolchain upgrade.
RELEASE_FLAGS := -c release $(if $(filter Linux,$(shell uname -s)),--static-swift-stdlib)
RELEASE := .build/release/keydrill
SWIFT_FILES := Package.swift Sources $(filter-out Tests/Updates,$(wildcard Tests/*)) Plugins Benchmarks fixtures scenarios

# What `make test-quick` leaves out: the tests that compile and run an app.
SLOW_TESTS := ^(SwiftHost|Explain|ScenarioLibrary|Command)Tests[.](?!Manual|CommandLine|Format|Launch)

.PHONY: run test test-quick build release install warm-cache dist bench lint format dependencies clean

# The shop app has a bug, so exit 1 is what its check should give.
run: build
	rm -rf .build/Shop && scripts/make-shop .build/Shop
	cd .build/Shop && { ../debug/keydrill check || test $$? -eq 1; }
	.build/debug/keydrill run $(ARGS)

test: dependencies
	swift test $(SWIFT_FLAGS)

test-quick: dependencies
	swift test --skip '$(SLOW_TESTS)' $(SWIFT_FLAGS)

build: dependencies
	swift build --product keydrill $(SWIFT_FLAGS)

release: dependencies
	swift build $(RELEASE_FLAGS) --product keydrill

install: release
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 $(RELEASE) "$(DESTDIR)$(PREFIX)/bin/keydrill"
	scripts/copy-sources "$(DESTDIR)$(PREFIX)"
	-scripts/precompile "$(DESTDIR)$(PREFIX)"

# Compiles the drop-in and the parser into this user's cache, as after a change of toolchain.
warm-cache: release
	$(RELEASE) run fixtures/warm-cache --depth 0 --artifacts .build/warm-cache >/dev/null

dist: release
	scripts/make-archive $(RELEASE) dist

bench: release
	swift build $(RELEASE_FLAGS) --product KeydrillBenchmark
	.build/release/KeydrillBenchmark $(RELEASE) $(ONLY)

lint:
	swift format lint --strict --recursive --parallel $(SWIFT_FILES)

format:
	swift format format --in-place --recursive --parallel $(SWIFT_FILES)

dependencies:
	@scripts/check-toolchain
	@scripts/install-dependencies

clean:
	rm -rf .build dist
