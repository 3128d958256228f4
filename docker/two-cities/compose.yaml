# Two cities and their witness, on one machine. See docs/operating/docker.md.
name: twinbook-two-cities

services:
  shanghai-node:
    extends: {file: ../services.yaml, service: node}
    environment: {TWINBOOK_CITY: shanghai}
    ports: ["127.0.0.1:7400:7400", "127.0.0.1:7401:7401"]
    volumes: ["./twinbook.yaml:/etc/twinbook/twinbook.yaml:ro", "shanghai-node:/var/lib/twinbook"]
    depends_on:
      shanghai-postgres: {condition: service_healthy}
      shanghai-kafka: {condition: service_healthy}
      shanghai-sentinel-1: {condition: service_started}
  shanghai-postgres:
    extends: {file: ../services.yaml, service: postgres}
    ports: ["127.0.0.1:7403:5432"]
    volumes: ["shanghai-postgres:/var/lib/postgresql/data"]
  shanghai-kafka:
    extends: {file: ../services.yaml, service: kafka}
    environment: {KAFKA_ADVERTISED_LISTENERS: "INSIDE://shanghai-kafka:9092,OUTSIDE://127.0.0.1:7402"}
    ports: ["127.0.0.1:7402:9094"]
    volumes: ["shanghai-kafka:/var/lib/kafka/data"]
  shanghai-redis-1:
    extends: {file: ../services.yaml, service: redis}
    command: [store, 172.29.75.11, 172.29.75.11]
    networks: {default: {ipv4_address: 172.29.75.11}}
  shanghai-redis-2:
    extends: {file: ../services.yaml, service: redis}
    command: [store, 172.29.75.12, 172.29.75.11]
    networks: {default: {ipv4_address: 172.29.75.12}}
  shanghai-sentinel-1:
    extends: {file: ../services.yaml, service: redis}
    command: [sentinel, 172.29.75.13, 172.29.75.11]
    networks: {default: {ipv4_address: 172.29.75.13}}
  shanghai-sentinel-2:
    extends: {file: ../services.yaml, service: redis}
    command: [sentinel, 172.29.75.14, 172.29.75.11]
    networks: {default: {ipv4_address: 172.29.75.14}}
  shanghai-sentinel-3:
    extends: {file: ../services.yaml, service: redis}
    command: [sentinel, 172.29.75.15, 172.29.75.11]
    networks: {default: {ipv4_address: 172.29.75.15}}

  tianjin-node:
    extends: {file: ../services.yaml, service: node}
    environment: {TWINBOOK_CITY: tianjin}
    ports: ["127.0.0.1:7410:7400", "127.0.0.1:7411:7401"]
    volumes: ["./twinbook.yaml:/etc/twinbook/twinbook.yaml:ro", "tianjin-node:/var/lib/twinbook"]
    depends_on:
      tianjin-postgres: {condition: service_healthy}
      tianjin-kafka: {condition: service_healthy}
      tianjin-sentinel-1: {condition: service_started}
  tianjin-postgres:
    extends: {file: ../services.yaml, service: postgres}
    ports: ["127.0.0.1:7413:5432"]
    volumes: ["tianjin-postgres:/var/lib/postgresql/data"]
  tianjin-kafka:
    extends: {file: ../services.yaml, service: kafka}
    environment: {KAFKA_ADVERTISED_LISTENERS: "INSIDE://tianjin-kafka:9092,OUTSIDE://127.0.0.1:7412"}
    ports: ["127.0.0.1:7412:9094"]
    volumes: ["tianjin-kafka:/var/lib/kafka/data"]
  tianjin-redis-1:
    extends: {file: ../services.yaml, service: redis}
    command: [store, 172.29.75.21, 172.29.75.21]
    networks: {default: {ipv4_address: 172.29.75.21}}
  tianjin-redis-2:
    extends: {file: ../services.yaml, service: redis}
    command: [store, 172.29.75.22, 172.29.75.21]
    networks: {default: {ipv4_address: 172.29.75.22}}
  tianjin-sentinel-1:
    extends: {file: ../services.yaml, service: redis}
    command: [sentinel, 172.29.75.23, 172.29.75.21]
    networks: {default: {ipv4_address: 172.29.75.23}}
  tianjin-sentinel-2:
    extends: {file: ../services.yaml, service: redis}
    command: [sentinel, 172.29.75.24, 172.29.75.21]
    networks: {default: {ipv4_address: 172.29.75.24}}
  tianjin-sentinel-3:
    extends: {file: ../services.yaml, service: redis}
    command: [sentinel, 172.29.75.25, 172.29.75.21]
    networks: {default: {ipv4_address: 172.29.75.25}}

  witness:
    extends: {file: ../services.yaml, service: postgres}
    volumes: ["witness:/var/lib/postgresql/data"]
  prometheus:
    extends: {file: ../services.yaml, service: prometheus}
    secrets: [metrics-token]
    volumes: ["./nodes.yaml:/etc/prometheus/nodes.yaml:ro", "prometheus:/prometheus"]
  grafana:
    extends: {file: ../services.yaml, service: grafana}
    volumes: ["grafana:/var/lib/grafana"]

secrets:
  metrics-token: {environment: METRICS_TOKEN}

networks:
  default:
    ipam:
      config: [{subnet: 172.29.75.0/24, ip_range: 172.29.75.128/25}]

volumes:
  shanghai-node:
  shanghai-postgres:
  shanghai-kafka:
  tianjin-node:
  tianjin-postgres:
  tianjin-kafka:
  witness:
  prometheus:
  grafana:
