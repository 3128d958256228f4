# The nodes are reached over Compose's own network, and from the host's loopback alone.
access: {without_tls: true}
node_secret: ${NODE_SECRET}
tokens:
  - {name: operations, secret: "${OPERATIONS_TOKEN}", scopes: [read, write, admin]}
  - {name: metrics, secret: "${METRICS_TOKEN}", scopes: [read]}
witness: {url: "postgresql://witness:5432/twinbook", user: twinbook, password: "${POSTGRES_PASSWORD}"}
sets:
  - {name: shanghai, home: shanghai, backup: tianjin}
  - {name: tianjin, home: tianjin, backup: shanghai}
cities:
  shanghai:
    postgres: {url: "postgresql://shanghai-postgres:5432/twinbook", user: twinbook, password: "${POSTGRES_PASSWORD}"}
    kafka: {bootstrap: "shanghai-kafka:9092", username: twinbook, password: "${KAFKA_PASSWORD}"}
    redis:
      sentinels: ["shanghai-sentinel-1:26379", "shanghai-sentinel-2:26379", "shanghai-sentinel-3:26379"]
      password: ${REDIS_PASSWORD}
    nodes:
      - {http: "shanghai-node:7400", admin: "shanghai-node:7401", lane: "shanghai-node:7409", state: /var/lib/twinbook/state}
  tianjin:
    postgres: {url: "postgresql://tianjin-postgres:5432/twinbook", user: twinbook, password: "${POSTGRES_PASSWORD}"}
    kafka: {bootstrap: "tianjin-kafka:9092", username: twinbook, password: "${KAFKA_PASSWORD}"}
    redis:
      sentinels: ["tianjin-sentinel-1:26379", "tianjin-sentinel-2:26379", "tianjin-sentinel-3:26379"]
      password: ${REDIS_PASSWORD}
    nodes:
      - {http: "tianjin-node:7400", admin: "tianjin-node:7401", lane: "tianjin-node:7409", state: /var/lib/twinbook/state}
