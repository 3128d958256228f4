global:
  scrape_interval: 5s
  evaluation_interval: 15s
rule_files: [alerts.yaml]
scrape_configs:
  - job_name: twinbook
    authorization:
      credentials_file: /run/secrets/metrics-token
    file_sd_configs:
      - files: [nodes.yaml]
