# The kinds of service that one-city/ and two-cities/ extend.
services:
  node:
    build: {context: .., dockerfile: docker/Dockerfile}
    restart: unless-stopped
    stop_grace_period: 60s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    environment:
      TWINBOOK_CONFIG: /etc/twinbook/twinbook.yaml
      OPERATIONS_TOKEN: ${OPERATIONS_TOKEN:?run docker/make-secrets}
      METRICS_TOKEN: ${METRICS_TOKEN:?run docker/make-secrets}
      NODE_SECRET: ${NODE_SECRET:?run docker/make-secrets}
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run docker/make-secrets}
      KAFKA_PASSWORD: ${KAFKA_PASSWORD:?run docker/make-secrets}
      REDIS_PASSWORD: ${REDIS_PASSWORD:?run docker/make-secrets}
    healthcheck:
      # A node opens its payment port last, once it is ready.
      test: [CMD, bash, -c, ": </dev/tcp/$$HOSTNAME/7400"]
      interval: 3s
      start_period: 2m

  postgres:
    image: postgres:15
    restart: unless-stopped
    command: [postgres, -c, wal_level=logical, -c, max_slot_wal_keep_size=4GB, -c, max_wal_size=4GB, -c, max_connections=300]
    shm_size: 256m
    environment:
      POSTGRES_USER: twinbook
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run docker/make-secrets}
    healthcheck:
      # Over TCP, which the server that sets the database up does not take.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=twinbook]
      interval: 2s
      start_period: 1m

  kafka:
    image: apache/kafka:4.3.1
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:9092,OUTSIDE://:9094,CONTROLLER://127.0.0.1:9093
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:SASL_PLAINTEXT,OUTSIDE:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:9093
      KAFKA_SASL_ENABLED_MECHANISMS: PLAIN
      KAFKA_SASL_MECHANISM_INTER_BROKER_PROTOCOL: PLAIN
      KAFKA_LISTENER_NAME_INSIDE_PLAIN_SASL_JAAS_CONFIG: &login >-
        org.apache.kafka.common.security.plain.PlainLoginModule required
        username="twinbook" password="${KAFKA_PASSWORD}" user_twinbook="${KAFKA_PASSWORD}";
      KAFKA_LISTENER_NAME_OUTSIDE_PLAIN_SASL_JAAS_CONFIG: *login
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_HEAP_OPTS: -Xmx512m
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/9092"]
      interval: 2s
      start_period: 2m

  # Each has a fixed address: a stopped container's name no longer resolves, which would stall the Sentinels.
  redis:
    image: redis:7.2
    restart: unless-stopped
    user: redis
    entrypoint: [sh, /start-redis]
    environment:
      REDIS_PASSWORD: ${REDIS_PASSWORD:?run docker/make-secrets}
    volumes: ["./start-redis:/start-redis:ro"]

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus/prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ./prometheus/alerts.yaml:/etc/prometheus/alerts.yaml:ro

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run docker/make-secrets}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/twinbook.json
      # It would otherwise call its makers.
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
      GF_PLUGINS_PUBLIC_KEY_RETRIEVAL_DISABLED: "true"
      GF_SECURITY_DISABLE_GRAVATAR: "true"
    volumes:
      - ./grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
