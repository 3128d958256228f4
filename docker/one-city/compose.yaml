# One city. See docs/operating/docker.md.
name: twinbook-one-city

services:
  node:
    extends: {file: ../services.yaml, service: node}
    ports: ["127.0.0.1:7400:7400", "127.0.0.1:7401:7401"]
    volumes: ["./twinbook.yaml:/etc/twinbook/twinbook.yaml:ro", "node:/var/lib/twinbook"]
    depends_on:
      postgres: {condition: service_healthy}
      kafka: {condition: service_healthy}
      sentinel-1: {condition: service_started}
  postgres:
    extends: {file: ../services.yaml, service: postgres}
    ports: ["127.0.0.1:7403:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
  kafka:
    extends: {file: ../services.yaml, service: kafka}
    environment: {KAFKA_ADVERTISED_LISTENERS: "INSIDE://kafka:9092,OUTSIDE://127.0.0.1:7402"}
    ports: ["127.0.0.1:7402:9094"]
    volumes: ["kafka:/var/lib/kafka/data"]
  redis-1:
    extends: {file: ../services.yaml, service: redis}
    command: [store, 172.29.74.11, 172.29.74.11]
    networks: {default: {ipv4_address: 172.29.74.11}}
  redis-2:
    extends: {file: ../services.yaml, service: redis}
    command: [store, 172.29.74.12, 172.29.74.11]
    networks: {default: {ipv4_address: 172.29.74.12}}
  sentinel-1:
    extends: {file: ../services.yaml, service: redis}
    command: [sentinel, 172.29.74.13, 172.29.74.11]
    networks: {default: {ipv4_address: 172.29.74.13}}
  sentinel-2:
    extends: {file: ../services.yaml, service: redis}
    command: [sentinel, 172.29.74.14, 172.29.74.11]
    networks: {default: {ipv4_address: 172.29.74.14}}
  sentinel-3:
    extends: {file: ../services.yaml, service: redis}
    command: [sentinel, 172.29.74.15, 172.29.74.11]
    networks: {default: {ipv4_address: 172.29.74.15}}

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
      config: [{subnet: 172.29.74.0/24, ip_range: 172.29.74.128/25}]

volumes:
  node:
  postgres:
  kafka:
  prometheus:
  grafana:
