FROM rust:1-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path crates/wshla --root /built

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 1516 wshla \
    && install --directory --owner wshla --mode 700 /data
COPY --from=build /built/bin/wshla /usr/local/bin/
USER 1516
ENV WSHLA_DATA_DIR=/data
VOLUME /data
EXPOSE 15164
# A stop or a restart leaves the federations to the next start.
STOPSIGNAL SIGUSR2
ENTRYPOINT ["wshla", "serve", "--listen", "0.0.0.0:15164"]
