ARG BASE=debian:12-slim

FROM ${BASE} AS build
COPY . /src
RUN apt-get update && apt-get install -y --no-install-recommends dpkg-dev file \
    && /src/scripts/run --version \
    && cd /src/build && cpack && cp aurasim_*.deb /aurasim.deb

FROM ${BASE}
COPY --from=build /aurasim.deb /tmp/aurasim.deb
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/aurasim.deb \
    && rm -rf /tmp/aurasim.deb /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home aurasim \
    && install -d -o aurasim /var/lib/aurasim
USER 10001
WORKDIR /var/lib/aurasim
EXPOSE 7450 7451
HEALTHCHECK --interval=10s --timeout=3s CMD ["aurasim", "health"]
ENTRYPOINT ["aurasim"]
# Beyond loopback the server needs tokens: pass AURASIM_TOKENS. These addresses are the container's own network, so
# publish the ports on loopback (-p 127.0.0.1:7451:7451) or to a proxy that ends TLS. To publish them further, give a
# command with --tls-cert and --tls-key in place of --allow-plaintext.
CMD ["serve", "--listen", "0.0.0.0:7450", "--http", "0.0.0.0:7451", "--allow-plaintext", "--log-json"]
