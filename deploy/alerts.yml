# Prometheus alert rules, for a job named "scorecast" that scrapes /metrics on every web node.
# Each node reports the whole site's figures, so the rules take the maximum and never the sum.

groups:
  - name: scorecast
    rules:
      - alert: ScorecastNodeDown
        expr: up{job="scorecast"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer, or refuses the metrics token."

      - alert: ScorecastRedisDown
        expr: scorecast_redis_up == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot reach Redis, so its scores are not moving."

      - alert: ScorecastProviderDown
        expr: max by (provider) (scorecast_provider_breaker_open) == 1
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "The breaker of {{ $labels.provider }} is open. The admin names the cause."

      - alert: ScorecastSourcesFailing
        expr: max(scorecast_failing_sources) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} sources keep failing to load. The admin lists them."

      - alert: ScorecastBudgetSpent
        expr: max by (provider) (rate(scorecast_provider_refusals_total{reason="budget"}[5m])) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "Calls to {{ $labels.provider }} are being held back by its budget."

      - alert: ScorecastWorkerMissing
        expr: max by (queue) (scorecast_workers) == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "No worker serves the {{ $labels.queue }} queue."

      - alert: ScorecastRefreshesFallingBack
        expr: max(rate(scorecast_refresh_fallbacks_total[2m])) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Web processes are doing the workers' refreshes. Check the broker and the workers.

      - alert: ScorecastBeatMissing
        expr: max(scorecast_beats) == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Beat is not running, so nothing is warmed before visitors ask for it.

      - alert: ScorecastDatabasePoolFull
        expr: max(scorecast_db_connections{state="waiting"}) > 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: Requests are waiting for a connection. See SCORECAST_DATABASE_CONNECTIONS.
