# These need the job to be named twinbook, and each node to have its city in the label site.
groups:
  - name: twinbook
    rules:
      - alert: TwinbookNodeDown
        expr: up{job="twinbook"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer"
          manual: docs/operating/nodes.md
      - alert: TwinbookSetHasNoWriter
        expr: sum by (set) (twinbook_writer_active) == 0
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "No node writes the Set {{ $labels.set }}; twinbook status says why"
          manual: docs/operating/failover.md
      - alert: TwinbookSetInOneCity
        expr: max by (set) (twinbook_set_paired) < max by (set) (twinbook_set_sync)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "The newest payments of {{ $labels.set }} are in one city only"
          manual: docs/operating/runbook-city-lost.md
      - alert: TwinbookCopyBehind
        expr: max by (set, city) (twinbook_copy_lag) > 100000
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.city }} lacks {{ $value }} events of {{ $labels.set }}"
          manual: docs/operating/failover.md
      - alert: TwinbookCommandsRetried
        expr: sum by (site) (rate(twinbook_replies_total{status="retry"}[2m])) / sum by (site) (rate(twinbook_replies_total[2m])) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Over 5% of the commands in {{ $labels.site }} get retry"
          manual: docs/operating/health.md
      - alert: TwinbookOverloaded
        expr: twinbook_strained == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has turned off what is not vital"
          manual: docs/operating/overload.md
      - alert: TwinbookWorkerRestarted
        expr: increase(twinbook_watchdog_restarts_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "The watchdog of {{ $labels.instance }} restarted {{ $labels.worker }}"
          manual: docs/operating/health.md
      - alert: TwinbookLogDamaged
        expr: increase(twinbook_audit_findings_total{store="log"}[1h]) > 0
        labels: {severity: critical}
        annotations:
          summary: "An audit found a difference in a log"
          manual: docs/operating/runbook-log-damaged.md
      - alert: TwinbookDifferenceNotMended
        expr: twinbook_audit_unmended > 0
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: "The {{ $labels.audit }} audit of {{ $labels.site }} left {{ $value }} differences"
          manual: docs/operating/audit.md
      - alert: TwinbookRelayStopped
        expr: sum by (site) (twinbook_relay_active) == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "No node of {{ $labels.site }} relays events to Kafka"
          manual: docs/operating/nodes.md
      - alert: TwinbookProjectionBehind
        expr: max by (site, store) (twinbook_projection_lag_seconds) > 30
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.store }} in {{ $labels.site }} is {{ $value }} s behind the log"
          manual: docs/operating/overload.md
      - alert: TwinbookCacheAway
        expr: twinbook_cache_servers == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} reaches no Redis"
          manual: docs/operating/cache.md
      - alert: TwinbookCacheMemory
        expr: max by (site) (twinbook_cache_memory_used_bytes / (twinbook_cache_memory_max_bytes > 0)) > 0.9
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "Redis in {{ $labels.site }} uses over 90% of its maxmemory"
          manual: docs/operating/cache.md
      - alert: TwinbookBankLineDown
        expr: twinbook_channel_line_healthy == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A line of the channel {{ $labels.channel }} takes no payments"
          manual: docs/operating/health.md
      - alert: TwinbookApprovalWaiting
        expr: twinbook_approvals_oldest_seconds > 86400
        labels: {severity: warning}
        annotations:
          summary: "A command of the Set {{ $labels.set }} has waited a day for an approval"
          manual: docs/operating/approvals.md
      - alert: TwinbookStepDisputed
        expr: increase(twinbook_steps_disputed_total[1h]) > 0
        labels: {severity: critical}
        annotations:
          summary: "A bank has contradicted the books"
          manual: docs/operating/steps.md
      - alert: TwinbookNotificationGivenUp
        # A node that was down for long gives up before its first scrape, which increase() cannot see.
        expr: increase(twinbook_notifications_given_up_total[1h]) > 0 or (twinbook_notifications_given_up_total > 0 and on (instance) process_uptime_seconds < 3600)
        labels: {severity: warning}
        annotations:
          summary: "A merchant's notification was given up; the log of {{ $labels.instance }} names the endpoint"
          manual: docs/integrating/notifications.md
      - alert: TwinbookEndpointKeyMissing
        expr: twinbook_endpoint_secrets{state="key_missing"} > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot sign for {{ $value }} endpoints, whose notifications wait"
          manual: docs/operating/security.md
      - alert: TwinbookEndpointSecretUnencrypted
        expr: max(twinbook_endpoint_secrets{state="unencrypted"}) > 0
        for: 1d
        labels: {severity: warning}
        annotations:
          summary: "Backups show the secrets of {{ $value }} endpoints; rotate them"
          manual: docs/operating/security.md
      - alert: TwinbookTokenExpiring
        expr: min by (token) (twinbook_token_expiry_seconds) < 14 * 86400
        labels: {severity: warning}
        annotations:
          summary: "The token {{ $labels.token }} has {{ $value | humanizeDuration }} left; replace and revoke it"
          manual: docs/operating/security.md
      - alert: TwinbookBreakOpen
        expr: max by (subject) (twinbook_reconciliation_oldest_break_seconds) > 4 * 86400 and max by (subject) (twinbook_reconciliation_open_breaks) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.subject }} has had an open break for {{ $value | humanizeDuration }}"
          manual: docs/finance/reconciliation.md
      - alert: TwinbookStatementLate
        # Four days leave room for a weekend and a holiday.
        expr: min by (subject) (twinbook_reconciliation_last_file_seconds) > 4 * 86400
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.subject }} has had no new statement for {{ $value | humanizeDuration }}"
          manual: docs/finance/scheduled-run.md
      - alert: TwinbookDeadLetters
        expr: increase(twinbook_intake_dead_letters_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "Malformed commands came from Kafka in {{ $labels.site }}"
          manual: docs/integrating/kafka.md
