# What Prometheus scrapes. The label is not `city`, which some metrics have already.
- targets: ["shanghai-node:7401"]
  labels: {site: shanghai}
- targets: ["tianjin-node:7401"]
  labels: {site: tianjin}
