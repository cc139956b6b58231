# Scheduled jobs that may look at the workspace and write reports. Nobody is there to ask, so the rest is denied.
# Its place is guard-policy.d/cron.yaml, beside guard-policy.yaml.
version: 1

defaults: { "*": deny }

rules:
  - id: cron-reads
    effect: allow
    action: [read, execute] # with no kind, only commands that inspect
    path: "~/code/shop/**"

  - id: cron-reports
    effect: allow
    action: [write, patch]
    path: "~/code/shop/reports/**"
