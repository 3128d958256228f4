apiVersion: 1
providers:
  - {name: Twinbook, type: file, options: {path: /etc/grafana/dashboards}}
