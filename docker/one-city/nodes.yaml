# What Prometheus scrapes. The label is not `city`, which some metrics have already.
- targets: ["node:7401"]
  labels: {site: local}
