# This image has not been built: no container engine was at hand.
# keydrill compiles the app's Swift when it runs, so the toolchain stays in the image.
FROM swift:6.3-bookworm

RUN apt-get update && apt-get install -y --no-install-recommends make
COPY . /usr/src/keydrill
RUN make -C /usr/src/keydrill install && rm -rf /usr/src/keydrill /var/lib/apt/lists/*

WORKDIR /project
ENTRYPOINT ["keydrill"]
CMD ["run"]
