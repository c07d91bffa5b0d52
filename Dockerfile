# The Linux keydrill that `--container` runs. No container engine has built this image yet, but
# .ci/check-image shows that keydrill, a toolchain and the packages below are all that it needs.
FROM swift:6.3-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends make
COPY . /usr/src/keydrill
RUN make -C /usr/src/keydrill release \
 && cd /usr/src/keydrill \
 && install -D .build/release/keydrill /stage/bin/keydrill \
 && scripts/precompile /stage

# keydrill compiles the app's Swift when it runs, so the whole toolchain stays, SwiftSyntax included.
FROM swift:6.3-bookworm
RUN apt-get update && apt-get install -y --no-install-recommends \
      binutils git libc6-dev libcurl4 libedit2 libgcc-12-dev libncurses6 libsqlite3-dev libssl3 \
      libstdc++-12-dev libxml2 libyaml-0-2 tzdata \
 && rm -rf /var/lib/apt/lists/*
# A mounted checkout belongs to another user, and git would refuse to read it for a `git:` build.
RUN git config --system --add safe.directory '*'
COPY --from=build /stage /usr/local

WORKDIR /project
ENTRYPOINT ["keydrill"]
CMD ["run"]
