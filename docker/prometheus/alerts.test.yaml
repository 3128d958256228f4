# Run by: promtool test rules alerts.test.yaml
# Each series is healthy for ten minutes, and then faulty. Its alert must be silent until the fault has lasted, and then fire.
rule_files: [alerts.yaml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="twinbook",instance="a"}', values: 1+0x9 0+0x1}
    alert_rule_test:
      - {eval_time: 10m, alertname: TwinbookNodeDown}
      - eval_time: 11m
        alertname: TwinbookNodeDown
        exp_alerts:
          - exp_labels: {severity: critical, job: twinbook, instance: a}
            exp_annotations: {summary: "a does not answer", manual: docs/operating/nodes.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_writer_active{set="s",instance="a"}', values: 1+0x9 0+0x1}
      - {series: 'twinbook_writer_active{set="s",instance="b"}', values: 0+0x9 0+0x1}
    alert_rule_test:
      - {eval_time: 10m, alertname: TwinbookSetHasNoWriter}
      - eval_time: 11m
        alertname: TwinbookSetHasNoWriter
        exp_alerts:
          - exp_labels: {severity: critical, set: s}
            exp_annotations: {summary: "No node writes the Set s; twinbook status says why", manual: docs/operating/failover.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_set_paired{set="s"}', values: 1+0x9 0+0x1}
      - {series: 'twinbook_set_sync{set="s"}', values: 1+0x9 1+0x1}
      - {series: 'twinbook_set_paired{set="async"}', values: 0+0x9 0+0x1}
      - {series: 'twinbook_set_sync{set="async"}', values: 0+0x9 0+0x1}
    alert_rule_test:
      - {eval_time: 10m, alertname: TwinbookSetInOneCity}
      - eval_time: 11m
        alertname: TwinbookSetInOneCity
        exp_alerts:
          - exp_labels: {severity: critical, set: s}
            exp_annotations: {summary: "The newest payments of s are in one city only", manual: docs/operating/runbook-city-lost.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_copy_lag{set="s",city="c"}', values: 100000+0x9 200000+0x5}
    alert_rule_test:
      - {eval_time: 14m, alertname: TwinbookCopyBehind}
      - eval_time: 15m
        alertname: TwinbookCopyBehind
        exp_alerts:
          - exp_labels: {severity: warning, set: s, city: c}
            exp_annotations: {summary: "c lacks 200000 events of s", manual: docs/operating/failover.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_replies_total{site="c",status="retry"}', values: 0+4x9 46+10x20}
      - {series: 'twinbook_replies_total{site="c",status="accepted"}', values: 0+96x9 954+90x20}
    alert_rule_test:
      - {eval_time: 14m, alertname: TwinbookCommandsRetried}
      - eval_time: 15m
        alertname: TwinbookCommandsRetried
        exp_alerts:
          - exp_labels: {severity: warning, site: c}
            exp_annotations: {summary: "Over 5% of the commands in c get retry", manual: docs/operating/health.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_strained{instance="a"}', values: 0+0x9 1+0x5}
    alert_rule_test:
      - {eval_time: 14m, alertname: TwinbookOverloaded}
      - eval_time: 15m
        alertname: TwinbookOverloaded
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: "a has turned off what is not vital", manual: docs/operating/overload.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_watchdog_restarts_total{instance="a",worker="relay"}', values: 0+0x9 1}
    alert_rule_test:
      - {eval_time: 9m, alertname: TwinbookWorkerRestarted}
      - eval_time: 10m
        alertname: TwinbookWorkerRestarted
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, worker: relay}
            exp_annotations: {summary: "The watchdog of a restarted relay", manual: docs/operating/health.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_audit_findings_total{store="log"}', values: 0+0x9 1}
      - {series: 'twinbook_audit_findings_total{store="redis"}', values: 0+1x9 10+1x20}
    alert_rule_test:
      - {eval_time: 9m, alertname: TwinbookLogDamaged}
      - eval_time: 10m
        alertname: TwinbookLogDamaged
        exp_alerts:
          - exp_labels: {severity: critical, store: log}
            exp_annotations: {summary: "An audit found a difference in a log", manual: docs/operating/runbook-log-damaged.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_audit_unmended{site="c",audit="full"}', values: 0+0x9 2+0x15}
    alert_rule_test:
      - {eval_time: 24m, alertname: TwinbookDifferenceNotMended}
      - eval_time: 25m
        alertname: TwinbookDifferenceNotMended
        exp_alerts:
          - exp_labels: {severity: critical, site: c, audit: full}
            exp_annotations: {summary: "The full audit of c left 2 differences", manual: docs/operating/audit.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_relay_active{site="c",instance="a"}', values: 1+0x9 0+0x2}
      - {series: 'twinbook_relay_active{site="c",instance="b"}', values: 0+0x9 0+0x2}
    alert_rule_test:
      - {eval_time: 11m, alertname: TwinbookRelayStopped}
      - eval_time: 12m
        alertname: TwinbookRelayStopped
        exp_alerts:
          - exp_labels: {severity: warning, site: c}
            exp_annotations: {summary: "No node of c relays events to Kafka", manual: docs/operating/nodes.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_projection_lag_seconds{site="c",store="sql"}', values: 30+0x9 40+0x5}
    alert_rule_test:
      - {eval_time: 14m, alertname: TwinbookProjectionBehind}
      - eval_time: 15m
        alertname: TwinbookProjectionBehind
        exp_alerts:
          - exp_labels: {severity: warning, site: c, store: sql}
            exp_annotations: {summary: "sql in c is 40 s behind the log", manual: docs/operating/overload.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_cache_servers{instance="a"}', values: 1+0x9 0+0x2}
    alert_rule_test:
      - {eval_time: 11m, alertname: TwinbookCacheAway}
      - eval_time: 12m
        alertname: TwinbookCacheAway
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: "a reaches no Redis", manual: docs/operating/cache.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_cache_memory_used_bytes{site="c"}', values: 90+0x9 95+0x1}
      - {series: 'twinbook_cache_memory_max_bytes{site="c"}', values: 100+0x9 100+0x1}
      - {series: 'twinbook_cache_memory_used_bytes{site="unlimited"}', values: 95+0x9 95+0x1}
      - {series: 'twinbook_cache_memory_max_bytes{site="unlimited"}', values: 0+0x9 0+0x1}
    alert_rule_test:
      - {eval_time: 10m, alertname: TwinbookCacheMemory}
      - eval_time: 11m
        alertname: TwinbookCacheMemory
        exp_alerts:
          - exp_labels: {severity: warning, site: c}
            exp_annotations: {summary: "Redis in c uses over 90% of its maxmemory", manual: docs/operating/cache.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_channel_line_healthy{channel="bank"}', values: 1+0x9 0+0x5}
    alert_rule_test:
      - {eval_time: 14m, alertname: TwinbookBankLineDown}
      - eval_time: 15m
        alertname: TwinbookBankLineDown
        exp_alerts:
          - exp_labels: {severity: warning, channel: bank}
            exp_annotations: {summary: "A line of the channel bank takes no payments", manual: docs/operating/health.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_approvals_oldest_seconds{set="s"}', values: 86400+0x9 90000}
    alert_rule_test:
      - {eval_time: 9m, alertname: TwinbookApprovalWaiting}
      - eval_time: 10m
        alertname: TwinbookApprovalWaiting
        exp_alerts:
          - exp_labels: {severity: warning, set: s}
            exp_annotations: {summary: "A command of the Set s has waited a day for an approval", manual: docs/operating/approvals.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_steps_disputed_total{instance="a"}', values: 0+0x9 1}
    alert_rule_test:
      - {eval_time: 9m, alertname: TwinbookStepDisputed}
      - eval_time: 10m
        alertname: TwinbookStepDisputed
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: "A bank has contradicted the books", manual: docs/operating/steps.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_notifications_given_up_total{instance="a"}', values: _x10 1}
      - {series: 'process_uptime_seconds{instance="a"}', values: _x10 60}
    alert_rule_test:
      - {eval_time: 9m, alertname: TwinbookNotificationGivenUp}
      - eval_time: 10m
        alertname: TwinbookNotificationGivenUp
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: "A merchant's notification was given up; the log of a names the endpoint", manual: docs/integrating/notifications.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_endpoint_secrets{instance="a",state="key_missing"}', values: 0+0x9 3+0x5}
    alert_rule_test:
      - {eval_time: 14m, alertname: TwinbookEndpointKeyMissing}
      - eval_time: 15m
        alertname: TwinbookEndpointKeyMissing
        exp_alerts:
          - exp_labels: {severity: critical, instance: a, state: key_missing}
            exp_annotations: {summary: "a cannot sign for 3 endpoints, whose notifications wait", manual: docs/operating/security.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_endpoint_secrets{state="unencrypted"}', values: 0+0x9 3+0x1440}
    alert_rule_test:
      - {eval_time: 1449m, alertname: TwinbookEndpointSecretUnencrypted}
      - eval_time: 1450m
        alertname: TwinbookEndpointSecretUnencrypted
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Backups show the secrets of 3 endpoints; rotate them", manual: docs/operating/security.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_token_expiry_seconds{token="shop"}', values: 1209600+0x9 86400}
    alert_rule_test:
      - {eval_time: 9m, alertname: TwinbookTokenExpiring}
      - eval_time: 10m
        alertname: TwinbookTokenExpiring
        exp_alerts:
          - exp_labels: {severity: warning, token: shop}
            exp_annotations: {summary: "The token shop has 1d 0h 0m 0s left; replace and revoke it", manual: docs/operating/security.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_reconciliation_oldest_break_seconds{subject="channel bank"}', values: 345600+0x9 432000+0x60}
      - {series: 'twinbook_reconciliation_open_breaks{subject="channel bank"}', values: 1+0x9 1+0x60}
    alert_rule_test:
      - {eval_time: 69m, alertname: TwinbookBreakOpen}
      - eval_time: 70m
        alertname: TwinbookBreakOpen
        exp_alerts:
          - exp_labels: {severity: warning, subject: channel bank}
            exp_annotations: {summary: "The channel bank has had an open break for 5d 0h 0m 0s", manual: docs/finance/reconciliation.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_reconciliation_last_file_seconds{subject="channel bank"}', values: 345600+0x9 432000+0x60}
    alert_rule_test:
      - {eval_time: 69m, alertname: TwinbookStatementLate}
      - eval_time: 70m
        alertname: TwinbookStatementLate
        exp_alerts:
          - exp_labels: {severity: warning, subject: channel bank}
            exp_annotations: {summary: "The channel bank has had no new statement for 5d 0h 0m 0s", manual: docs/finance/scheduled-run.md}
  - interval: 1m
    input_series:
      - {series: 'twinbook_intake_dead_letters_total{site="c"}', values: 0+0x9 1}
    alert_rule_test:
      - {eval_time: 9m, alertname: TwinbookDeadLetters}
      - eval_time: 10m
        alertname: TwinbookDeadLetters
        exp_alerts:
          - exp_labels: {severity: warning, site: c}
            exp_annotations: {summary: "Malformed commands came from Kafka in c", manual: docs/integrating/kafka.md}
