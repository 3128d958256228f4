# The nodes are reached over Compose's own network, and from the host's loopback alone.
access: {without_tls: true}
node_secret: ${NODE_SECRET}
tokens:
  - {name: operations, secret: "${OPERATIONS_TOKEN}", scopes: [read, write, admin]}
  - {name: metrics, secret: "${METRICS_TOKEN}", scopes: [read]}
cities:
  local:
    postgres: {url: "postgresql://postgres:5432/twinbook", user: twinbook, password: "${POSTGRES_PASSWORD}"}
    kafka: {bootstrap: "kafka:9092", username: twinbook, password: "${KAFKA_PASSWORD}"}
    redis:
      sentinels: ["sentinel-1:26379", "sentinel-2:26379", "sentinel-3:26379"]
      password: ${REDIS_PASSWORD}
    nodes:
      - {http: "node:7400", admin: "node:7401", lane: "node:7409", state: /var/lib/twinbook/state}
