# Build from the checkout's root: docker build -f docker/Dockerfile -t twinbook .
FROM debian:bookworm-slim AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends openjdk-17-jdk-headless maven
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 mvn -B -ntp -q -pl app -am -Dmaven.test.skip=true -DnoArchive package

FROM debian:bookworm-slim
# PostgreSQL and Redis are here for drills and the demo, which start throw-away servers of their own.
RUN apt-get update \
    && mkdir -p /etc/postgresql-common/createcluster.d \
    && echo 'create_main_cluster = false' > /etc/postgresql-common/createcluster.d/none.conf \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        openjdk-17-jre-headless postgresql-15 redis-server tini \
    && rm -rf /var/lib/apt/lists/* /etc/ssl/private/ssl-cert-snakeoil.key \
    && useradd --uid 10001 --user-group --create-home --home-dir /var/lib/twinbook twinbook
COPY --from=build /source/app/target/dist /opt/twinbook
COPY LICENSE /opt/twinbook/
ENV PATH=/opt/twinbook/bin:$PATH TWINBOOK_LOG_FORMAT=json
# The first run writes the class archive, which the user below could not.
RUN twinbook --version
USER 10001:10001
WORKDIR /var/lib/twinbook
VOLUME /var/lib/twinbook
EXPOSE 7400 7401 7409
ENTRYPOINT ["tini", "--", "twinbook"]
CMD ["serve"]
